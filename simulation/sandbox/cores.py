"""Keeps a referee and its controllers on one core, and different referees on different cores.

They take turns, so a second core gains them nothing, while waking a process on another core costs
several times as much as a whole tick.
"""

import os
import random
import threading
import time
from contextlib import suppress
from itertools import chain
from pathlib import Path

from simulation.sandbox.linux import cpu_clock, libc, threads_of

_REVIEW_SECONDS = 0.05
_FAIR_SHARE = 0.75  # of its core, below which a team looks for another
_chance = random.SystemRandom()  # the global generator may be a trusted controller's


class Team(threading.local):
    """The calling thread and the processes that it takes turns with."""

    def __init__(self) -> None:
        self._members: dict[object, tuple[int, ...]] = {}

    def join(self, member: object, *pids: int) -> None:
        """Processes must have been started on this thread's core. The first member pins it."""
        if not self._members:
            self._allowed = os.sched_getaffinity(0)
            self._has_given_way = False
            self._core = libc().sched_getcpu()
            os.sched_setaffinity(0, {self._core})
            self._reviewed_at = time.monotonic()
            self._worked = time.thread_time()
            self._idle: dict[int, float] = {}
        self._members[member] = pids

    def leave(self, member: object) -> None:
        if self._members.pop(member, None) is not None and not self._members:
            os.sched_setaffinity(0, self._allowed)
            if self._has_given_way:
                os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))

    def give_way(self) -> None:
        """Until the last member leaves, a reply that wakes us does not cut its sender short."""
        if os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            self._has_given_way = True

    def review(self) -> None:
        """The kernel cannot move pinned processes, so move if we queue while a core is idle."""
        elapsed = time.monotonic() - self._reviewed_at
        if elapsed < _REVIEW_SECONDS or len(self._allowed) == 1:
            return
        self._reviewed_at += elapsed
        worked_before, self._worked = self._worked, self._cpu_seconds()
        is_held_up = self._worked - worked_before < _FAIR_SHARE * elapsed
        before, self._idle = self._idle, _idle_seconds() if is_held_up else {}
        free = [
            core
            for core in self._allowed & before.keys() & self._idle.keys()
            if self._idle[core] - before[core] > elapsed / 2
        ]
        # Left to chance, so that two teams on one core do not move together for ever.
        if free and self._core not in free and _chance.random() < 0.5:
            self._core = _chance.choice(free)
            for thread in (0, *chain.from_iterable(map(threads_of, self._pids()))):
                with suppress(OSError):  # its own seat will notice if it has gone
                    os.sched_setaffinity(thread, {self._core})

    def _pids(self) -> list[int]:
        return [pid for pids in self._members.values() for pid in pids]

    def _cpu_seconds(self) -> float:
        seconds = time.thread_time()
        for pid in self._pids():
            with suppress(OSError):
                seconds += time.clock_gettime(cpu_clock(pid))
        return seconds


def _idle_seconds() -> dict[int, float]:
    rows = [
        line.split()
        for line in Path("/proc/stat").read_text().splitlines()[1:]
        if line[:3] == "cpu"
    ]
    return {int(row[0][3:]): (int(row[4]) + int(row[5])) / os.sysconf("SC_CLK_TCK") for row in rows}


team = Team()
