"""Standings as pages, the API and publications hold them."""

from dataclasses import dataclass, field

from simulation.scoring.placings import Cell, Figure


@dataclass(frozen=True)
class Row:
    rank: int  # shared by rows that no tie-break separates
    rank_low: int  # the 95% bootstrap interval of the rank; `rank_low` is the better end
    rank_high: int
    entrant: str
    entrant_id: int
    entry_id: int
    version: int
    is_baseline: bool
    score: float | None  # None for one that went out in an earlier stage
    score_low: float | None  # the 95% bootstrap interval of the score
    score_high: float | None
    cells: tuple[Cell, ...]  # one per venue; none for one that went out in an earlier stage
    tie_break: str  # how it was told from a row with the same score; empty if there is none
    note: str = ""
    figures: tuple[Figure, ...] = ()  # none for one that went out in an earlier stage


@dataclass(frozen=True)
class Disqualified:
    entrant: str
    entrant_id: int


@dataclass(frozen=True)
class Standings:
    title: str
    stage_id: int
    stage_key: str
    # How the rows are ranked, ties included. Another release may word the same rule otherwise.
    rule: str = field(compare=False)
    score_label: str
    cell_unit: str
    venues: tuple[str, ...]
    venue_ids: tuple[int, ...]
    rows: tuple[Row, ...]
    edition: int = 1  # the playing of the stage that these come from
    disqualified: tuple[Disqualified, ...] = ()  # they have no row
    curve_ticks: tuple[int, ...] = ()  # spent by each point of its cells' learning curves

    @property
    def figure_columns(self) -> tuple[Figure, ...]:
        """The first row's, for their labels."""
        return self.rows[0].figures if self.rows else ()


@dataclass(frozen=True)
class Board:
    """A competition's standings after its latest finished stage."""

    overall: Standings
    stages: tuple[Standings, ...]
    is_final: bool

    def table(self, stage_key: str) -> Standings | None:
        """With no key, the overall one."""
        if not stage_key:
            return self.overall
        return next((each for each in self.stages if each.stage_key == stage_key), None)
