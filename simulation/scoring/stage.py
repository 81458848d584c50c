"""What a kind of stage takes and gives. A competitor is any integer that names an entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed

MATCH_SEED_BITS = 63  # fits a database's signed integer, and is far too many to search


@dataclass(frozen=True)
class PlannedMatch:
    key: str  # the same whenever this match of the stage is planned
    venue: int
    repeat: int
    seed: int
    competitors: tuple[int, ...]  # in starting order


@dataclass(frozen=True)
class Run:
    """What one competitor did in one match."""

    competitor: int
    venue: int
    repeat: int
    score: float
    position: int = 1
    finished: bool = True
    failed: bool = False  # its controller did

    def never_started(self, spec: StageSpec) -> bool:
        return self.failed and self.score <= spec.headway


@dataclass(frozen=True)
class Cell:
    """One competitor on one venue."""

    score: float | None  # the median; None if at least half of the runs did not count
    low: float  # the least and the greatest of the runs
    high: float
    rank: float  # on this venue; equals share the mean of their places
    runs: int
    failures: int


@dataclass(frozen=True)
class Placing:
    competitor: int
    rank: int
    rank_low: int
    rank_high: int
    score: float
    score_low: float
    score_high: float
    cells: tuple[Cell, ...]
    tie_break: str


class StageKind(Protocol):
    score_label: str
    cell_unit: str | None  # None where cells are in the discipline's own unit

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        """The format and the ranking rule, for entrants."""

    def plan(
        self, spec: StageSpec, field: Sequence[int], runs: Sequence[Run], seed: int
    ) -> list[PlannedMatch]:
        """The matches to play next, given the `runs` so far. None means that the stage is over."""

    def score(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        *,
        higher_is_better: bool,
    ) -> list[Placing]:
        """The whole `field`, best first, from all of its runs."""


def rounds(spec: StageSpec, seed: int) -> list[tuple[int, int, int]]:
    """Each venue and repeat of a stage, with the seed that everybody gets there."""
    return [
        (venue, repeat, derive_seed(seed, "match", venue, repeat, bits=MATCH_SEED_BITS))
        for repeat in range(spec.repeats)
        for venue in range(spec.venue_count)
    ]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def _describe_rule(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"{name} {'on' if value else 'off'}"
    return counted(value, name[:-1]) if name.endswith("s") else f"{name} {value}"


def describe_format(spec: StageSpec, match_noun: str, venue_noun: str) -> str:
    """Such as "10 runs per track on 3 tracks (10,000 ticks)"."""
    rules = ", ".join(_describe_rule(name, value) for name, value in spec.rules.items())
    return (
        f"{counted(spec.repeats, match_noun)} per {venue_noun} on "
        f"{counted(spec.venue_count, venue_noun)} ({rules})"
    )
