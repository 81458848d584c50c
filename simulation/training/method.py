"""What a training method is given, and what it gives back."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

from simulation.discipline import Json, Venue
from simulation.entry.model import Entry
from simulation.training.curves import Curve
from simulation.validation import Strict

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1


@dataclass(frozen=True)
class Job:
    venues: tuple[Venue, ...]
    rules: Json  # all of them, checked
    settings: Any  # an instance of the method's `settings_model`
    seed: int
    workers: int  # must not change the result
    progress: Progress

    def map(self, work: Callable[[T, Progress], R], tasks: Sequence[T]) -> list[R]:
        """Shares tasks among threads. A failure or Ctrl-C ends each at its next report."""
        shares, lock, is_over = [0.0] * len(tasks), Lock(), False

        def do(index: int) -> R:
            def report(share: float) -> None:
                with lock:
                    if is_over:
                        raise CancelledError
                    shares[index] = share
                    self.progress(sum(shares) / len(shares))

            report(0.0)
            return work(tasks[index], report)

        with ThreadPoolExecutor(self.workers) as pool:
            try:
                futures = [pool.submit(do, index) for index in range(len(tasks))]
                for future in as_completed(futures):
                    future.result()
            finally:
                is_over = True
        return [future.result() for future in futures]


@dataclass(frozen=True)
class Trained:
    entry: Entry
    curves: tuple[Curve, ...]
    ticks: int  # simulated in all
    evaluations: int
    best_fitness: float  # the entry's, in the discipline's unit of score
    venues: tuple[Json, ...]  # for each, its `name` and the entry's figures there
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Method:
    summary: str
    settings_model: type[Strict]
    train: Callable[[Job], Trained]
    briefest: Json = field(default_factory=dict)  # settings for a run that only compiles it
