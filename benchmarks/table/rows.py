"""A row of the table: a job at its usual size and at ten times that, beside a peer."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import on_cores
from benchmarks.table.meter import Meter

GROWTH = 10
# What two runs of one job differ by. Work that is in proportion must not be marked half the time.
NOISE = 1.15
KEPT = "RACECRAFT_BENCH_KEPT"
HEAD = (
    "| Row | Usual size | Time | Memory | Time at 10x | Memory at 10x | Growth: time, memory "
    "| The peer: usual, 10x | Its time over ours |\n|" + "---|" * 9
)

Job = Callable[[int, Meter, Path], None]


@dataclass(frozen=True)
class Peer:
    name: str
    job: Job
    needs: str | None = None  # the variable that says where it is

    @property
    def is_here(self):
        return self.needs is None or self.needs in os.environ


@dataclass(frozen=True)
class Row:
    """`job(size, meter, folder)` prepares, works inside `with meter():`, and asserts that it did.

    Each call has a new process and an empty folder, so it must be a module's function or a
    `partial` of one. Without a `size` the job has only one, and is given None.
    """

    name: str
    job: Job
    size: int | None = None
    unit: str = ""
    peer: Peer | None = None
    cores: int = 2
    limit_s: float | None = None  # a target at the usual size

    @property
    def sizes(self):
        return (self.size, GROWTH * self.size) if self.size else (None,)


def kept_folder():
    """Lasts for the whole run, for what is slow to make and serves several rows."""
    return Path(os.environ[KEPT])


@dataclass(frozen=True)
class Line:
    row: Row
    ours: list
    theirs: list

    @classmethod
    def measure(cls, row):
        ours, theirs = [], []
        for size in row.sizes:
            ours.append(_in_new_process(row.job, size, row.cores))
            if row.peer and row.peer.is_here:
                theirs.append(_in_new_process(row.peer.job, ours[-1].ticks or size, row.cores))
        return cls(row, ours, theirs)

    @property
    def growths(self):
        """Of time and of memory."""
        small, large = self.ours[0], self.ours[-1]
        both = large.seconds / small.seconds, large.peak_mb / small.peak_mb
        return both if self.row.size else ()

    @property
    def job_growth(self):
        small, large = self.ours[0], self.ours[-1]
        return large.ticks / small.ticks if small.ticks else GROWTH

    @property
    def is_slow(self):
        return self.row.limit_s is not None and self.ours[0].seconds > self.row.limit_s

    @property
    def is_outgrowing(self):
        return any(growth > self.job_growth * NOISE for growth in self.growths)

    @property
    def is_missed(self):
        return self.is_slow or self.is_outgrowing

    def __str__(self):
        row = self.row
        costs = [text for cost in self.ours for text in (_time(cost), _memory(cost))]
        if row.limit_s:
            costs[0] += f" (target {row.limit_s:g}{', missed' * self.is_slow})"
        pairs = zip(self.ours, self.theirs, strict=False)
        cells = [
            row.name,
            self._size(),
            *(*costs, "", "")[:4],
            ", ".join(f"{each:.1f}" for each in self.growths) + " (missed)" * self.is_outgrowing,
            self._peer(),
            ", ".join(_number(theirs.seconds / ours.seconds) for ours, theirs in pairs),
        ]
        return f"| {' | '.join(cells)} |"

    def _size(self):
        size = f"{self.row.size:,} {self.row.unit}" if self.row.size else self.row.unit
        if ticks := self.ours[0].ticks:
            return f"{size}: {_number(ticks / 1e6)} M ticks, then {self.job_growth:.1f}x"
        return size

    def _peer(self):
        peer = self.row.peer
        if not peer:
            return "None"
        if not peer.is_here:
            return f"{peer.name}: set `{peer.needs}`"
        return f"{peer.name}: {', '.join(map(_time, self.theirs))}; {_memory(self.theirs[-1])}"


def _number(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:#.2g}".rstrip(".")


def _time(cost):
    return f"{_number(cost.seconds)} s"


def _memory(cost):
    return f"{cost.peak_mb:,.0f} MB"


def _in_new_process(job, size, cores):
    with on_cores(cores), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_cost_of, job, size).result()


def _cost_of(job, size):
    meter = Meter()
    with tempfile.TemporaryDirectory() as folder:
        job(size, meter, Path(folder))
    assert meter.cost, "The job did not use its meter."
    return meter.cost
