"""`scr-server` beside TORCS's SCR server, with the same client."""

import os
import time
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.peers import torcs
from benchmarks.report import Figure, on_cores
from tests.scr.client import RESTART, Server, drive, parse

ROUNDS = 5
TICKS = 10_000
EPISODES = 10_000
TORCS = torcs.WITH_SCR in os.environ
VENUE = torcs.YARDSTICK_TRACK if TORCS else "parkland"


@contextmanager
def _ours():
    with Server(VENUE) as server:
        yield server.client().identify()


class Times(NamedTuple):
    tick_s: float
    server_s: float  # on one core: all of a tick that is not the client's own CPU time


def drive_through(serve):
    with serve() as client:
        datagram = client.receive()
        started, cpu_started = time.perf_counter(), time.thread_time()
        for _ in range(TICKS):
            client.send(drive(parse(datagram)))
            datagram = client.receive()
        seconds, cpu_seconds = time.perf_counter() - started, time.thread_time() - cpu_started
    assert parse(datagram)["distRaced"] > 3000
    return Times(seconds / TICKS, (seconds - cpu_seconds) / TICKS)


def _restarts():
    with Server(VENUE) as server:
        client, process = server.client(), psutil.Process(server.process.pid)
        waits_s, sizes = [], []
        client.identify().sense()
        for _ in range(2 * EPISODES):
            client.tick("(accel 1)", times=5)
            started = time.perf_counter()
            client.send("(meta 1)")
            assert client.receive() == RESTART
            client.identify().sense()
            waits_s.append(time.perf_counter() - started)
            sizes.append(process.memory_info().rss / 1e6)
    yield Figure(
        "SCR restart, from asking to the first sensors", 1e3 * median(waits_s), "ms", ("<=", 10)
    )
    # The allocator takes a further block or two early on; a leak would go on growing.
    first, second = sizes[EPISODES] - sizes[0], sizes[-1] - sizes[EPISODES]
    yield Figure(f"Memory growth over the first {EPISODES:,} restarts", first, "MB")
    yield Figure(f"Over the next {EPISODES:,}", second, "MB", ("<=", 0.1))


def scr():
    servers = {"scr-server": _ours, **({"TORCS": torcs.scr_client} if TORCS else {})}
    if not TORCS:
        print("No ratios: they need SCR_TORCS, as benchmarks/peers/torcs.py explains.")
    for cores in (2, 1):
        with on_cores(cores):
            rounds = [
                {n: drive_through(serve) for n, serve in servers.items()} for _ in range(ROUNDS)
            ]
        for name in servers:
            speed = median(1 / times[name].tick_s for times in rounds)
            yield Figure(f"{name} with a Python client, cores: {cores}", speed, "ticks/s")
        if TORCS:
            ratio = median(r["TORCS"].tick_s / r["scr-server"].tick_s for r in rounds)
            # On one core the client's own time leaves no room for 2x, so the share is the target.
            yield Figure("", ratio, "x TORCS", (">=", 2) if cores == 2 else None)
    for name in servers:
        share_s = median(times[name].server_s for times in rounds)
        yield Figure(f"{name}'s share of a tick, on one core", 1e6 * share_s, "µs")
    if TORCS:
        ratio = median(r["scr-server"].server_s / r["TORCS"].server_s for r in rounds)
        yield Figure("", ratio, "x TORCS", ("<=", 0.25))
    yield from _restarts()
