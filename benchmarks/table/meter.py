"""The wall time and the peak memory of a piece of work, on Linux."""

import os
import re
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SAMPLE_EVERY_S = 0.02


class Cost(NamedTuple):
    seconds: float
    peak_mb: float
    ticks: int | None = None  # where the job's size does not settle them


class Meter:
    """`with meter():` goes round the work, and leaves its `cost`.

    Memory is the sum of the peak resident sizes of this process and of all below it that are alive
    together. A page that they share counts once for each. `myself=False` leaves this process out,
    where it only starts a command or plays the user of a site.
    """

    cost = None

    @contextmanager
    def __call__(self, *, myself=True):
        family, done = _Family(myself), threading.Event()
        family.forget_peaks()

        def watch():
            while not done.wait(SAMPLE_EVERY_S):
                family.sample()

        watcher = threading.Thread(target=watch)
        watcher.start()
        started = time.perf_counter()
        try:
            yield
            seconds = time.perf_counter() - started
        finally:
            done.set()
            watcher.join()
        family.sample()
        self.cost = Cost(seconds, family.peak_mb)


class _Family:
    """Reads the parent of new processes only, since a scan of all would slow the work down."""

    def __init__(self, myself):
        self.peak_mb = 0.0
        self._seen = set(psutil.pids())
        self._all = {os.getpid(), *(each.pid for each in psutil.Process().children(recursive=True))}
        self._left_out = set() if myself else {os.getpid()}

    def forget_peaks(self):
        for pid in self._all:
            with suppress(OSError):
                Path(f"/proc/{pid}/clear_refs").write_text("5")

    def sample(self):
        alive = set(psutil.pids())
        for pid in sorted(alive - self._seen):
            if _status(pid, "PPid") in self._all:
                self._all.add(pid)
        # A process is counted from its second sample: until its `exec` it has its parent's size.
        counted = self._all & self._seen & alive
        self._seen, self._all = alive, self._all & alive
        total_kb = sum(_status(pid, "VmHWM") for pid in counted - self._left_out)
        self.peak_mb = max(self.peak_mb, total_kb * 1024 / 1e6)


def _status(pid, field):
    """0 for a process that has ended."""
    with suppress(OSError):
        if found := re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1])
    return 0
