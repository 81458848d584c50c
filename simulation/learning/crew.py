"""Threads that help to step a batch.

Numba's own pools will not do: of those that come with it, one aborts the process after a fork and
the other when two Python threads use it.
"""

import os
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from threading import Thread


class _Crew:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._size = 0

    def call_in(self, job: Callable[[], object], helpers: int) -> None:
        while self._size < helpers:
            self._size += 1
            Thread(target=self._serve, name="racecraft-crew", daemon=True).start()
        for _ in range(helpers - self._jobs.qsize()):
            self._jobs.put(job)

    def _serve(self) -> None:
        while True:
            self._jobs.get()()


@cache
def _crew_of(process: int) -> _Crew:
    return _Crew()


def call_in(job: Callable[[], object], helpers: int) -> None:
    """Have up to so many threads run `job`, soon. Nobody waits for them."""
    _crew_of(os.getpid()).call_in(job, helpers)  # a fork has none of its parent's threads
