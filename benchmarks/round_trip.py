"""Round trips a second between two Python processes that do nothing else, in the sandbox's ways."""

import mmap
import os
import signal
import time
from contextlib import contextmanager

TRIPS = 20_000


@contextmanager
def _forked(serve):
    if not (pid := os.fork()):
        try:
            serve()
        finally:
            os._exit(1)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def by_yielding():
    is_asked = mmap.mmap(-1, 1)

    def serve():
        while True:
            is_asked[0] = False
            os.sched_yield()

    with is_asked, _forked(serve):
        started, trips = time.perf_counter(), 0
        # Beside a busy process each yield loses a time slice, and all the trips would take minutes.
        while trips < TRIPS and time.perf_counter() < started + 1:
            for _ in range(100):
                is_asked[0] = True
                while is_asked[0]:
                    os.sched_yield()
            trips += 100
        return trips / (time.perf_counter() - started)


def by_pipes():
    (requests, ask), (replies, answer) = os.pipe(), os.pipe()

    def serve():
        while True:
            os.write(answer, os.read(requests, 1))

    with _forked(serve):
        started = time.perf_counter()
        for _ in range(TRIPS):
            os.write(ask, b"+")
            os.read(replies, 1)
        seconds = time.perf_counter() - started
    for descriptor in (requests, ask, replies, answer):
        os.close(descriptor)
    return TRIPS / seconds
