"""What a training method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any, TypeVar

from simulation.discipline import Discipline, Json, Venue
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.schooling.rules import LEARNING_RULES
from simulation.training.curves import Curve
from simulation.training.journal import Journal
from simulation.training.settings import Tuning, with_defaults
from simulation.validation import Strict, validated

T = TypeVar("T")
R = TypeVar("R")

_LENGTHS = {"ticks", "laps"}  # rules of which either replaces the other as a default

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1


@dataclass(frozen=True)
class Job:
    venues: tuple[Venue, ...]
    rules: Json  # all of them, checked
    settings: Any  # an instance of the method's `settings_model`
    seed: int
    workers: int  # must not change the result
    progress: Progress
    tell: Callable[[str], None] = lambda status: None  # a few words beside the progress
    journal: Journal = field(default_factory=Journal)
    command: str = ""  # that makes this run again, for the entry to name
    folder: Path | None = None  # of its output, where it may keep what later runs can use
    is_for_one_file: bool = False

    def part(self, first: float, share: float) -> "Job":
        """For that share of the work, which begins when the share `first` is done."""
        return replace(self, progress=lambda done: self.progress(first + share * done))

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
    # The settings and rules of a run that only compiles it. None if it has nothing to compile.
    briefest: Json | None = field(default_factory=dict)
    rules: Json = field(default_factory=dict)  # its defaults, where they are not a match's


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Sequence[str]]  # the headings first
    note: str = ""


@dataclass(frozen=True)
class Report:
    tables: tuple[Table, ...]
    figures: Json  # the same and more, as numbers
    curves: tuple[Curve, ...] = ()


@dataclass(frozen=True)
class Experiment:
    """One of a paper's, done again."""

    summary: str
    settings_model: type[Strict]
    run: Callable[[Job], Report]
    venues: Callable[[], Sequence[str]]  # where none is given; raises `BadInput` if it lacks them
    rules: Json = field(default_factory=dict)


def settings_and_rules(
    discipline: Discipline, method: Method | Experiment, given: Mapping[str, Any]
) -> tuple[Any, Json]:
    """A name that is both is the setting."""
    own = method.settings_model.model_fields
    rules = [name for name in discipline.rules_model.model_fields if name not in own]
    for name in given:
        if name not in (*own, *rules):
            usable = [each for each in rules if each not in LEARNING_RULES]
            raise BadInput(
                f"There is no setting {name!r}. Choose from: {', '.join(own)}; "
                f"or from the rules: {', '.join(usable)}."
            )
    chosen = {name: given[name] for name in rules if name in given}
    replaced = _LENGTHS if _LENGTHS & chosen.keys() else set()
    defaults = {name: value for name, value in method.rules.items() if name not in replaced}
    return (
        validated(method.settings_model, {n: given[n] for n in own if n in given}, "Settings"),
        discipline.rules(defaults | chosen),
    )


def tuning_method(discipline: Discipline) -> Method:
    """Every discipline has it."""
    return Method(
        "Tunes the named numbers of a controller of your own.",
        with_defaults(Tuning, population=12, generations=25),
        lambda job: resolve_name("simulation.training.tuning:tune_controller")(discipline, job),
        briefest=None,
    )


def on_demand(name: str) -> Callable[[Job], Any]:
    """The function `module:name`, imported once it is called, since kernels are slow to load."""
    return lambda job: resolve_name(name)(job)
