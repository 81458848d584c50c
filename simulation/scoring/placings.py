"""The rows of a stage's ranking."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """Something that a table shows beside a score."""

    label: str
    value: float
    short: str = ""  # for a narrow column, as a league table has them


@dataclass(frozen=True)
class Cell:
    """One competitor on one venue."""

    score: float | None  # the median; None if at least half of the runs did not count
    low: float  # the least and the greatest of the runs
    high: float
    rank: float  # on this venue; equals share the mean of their places
    runs: int
    failures: int
    figures: tuple[Figure, ...] = ()
    curve: tuple[float, ...] = ()  # of a learner: the median score at each of the table's ticks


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
    figures: tuple[Figure, ...] = ()  # with the same labels for the whole field
