"""Two rows of a table, side by side. Only matches that the reader may watch are counted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from competitions.contests.models import Competition
from competitions.contests.permissions import User, on_visible_venue
from competitions.matches.models import Match, SeatResult
from competitions.matches.selectors import visible_matches
from competitions.standings.tables import Row, Standings
from simulation.registry import get_discipline
from simulation.scoring.paired import Difference, mean_difference
from simulation.scoring.placings import Cell
from simulation.scoring.runs import Yardstick
from simulation.seats.base import Status


@dataclass(frozen=True)
class Tally:
    first: int  # how often the first was ahead
    level: int
    second: int

    @property
    def total(self) -> int:
        return self.first + self.level + self.second


@dataclass(frozen=True)
class Line:
    """The two on one venue, or on all."""

    name: str
    venue_id: int | None
    cells: list[tuple[Row, Cell | None]]  # of the first and the second, as the table has them
    seeds: Tally  # of runs that each played alone, on the same seed
    difference: Difference | None  # of those runs: the first's less the second's
    matches: Tally  # of those that they played together


@dataclass(frozen=True)
class HeadToHead:
    first: Row
    second: Row
    venues: list[Line]
    overall: Line
    yardstick: Yardstick  # of the differences

    @property
    def is_counted(self) -> bool:
        return bool(self.overall.seeds.total or self.overall.matches.total)


class _Run(NamedTuple):
    match: int
    venue: int
    seed: int
    score: float
    position: int
    finished: bool
    status: str
    value: float  # by the stage's yardstick; 0 where it has none


_Pairs = list[tuple[_Run, _Run]]


def head_to_head(
    user: User, competition: Competition, standings: Standings, first: Row, second: Row
) -> HeadToHead:
    # A publication outlives a stage that is cancelled and then removed.
    stage = competition.stages.filter(pk=standings.stage_id).first()
    played = visible_matches(user, competition=competition, stage=stage, edition=standings.edition)
    watchable = played.filter(on_visible_venue(user)) if stage else played.none()
    task = stage.task if stage else get_discipline(competition.discipline).task("")
    yardstick = stage.yardstick if stage else Yardstick.score_of(task)
    ours, theirs = (_runs(watchable, row, yardstick) for row in (first, second))
    together = [(run, theirs[run.match]) for run in ours.values() if run.match in theirs]
    # In a field, a score depends on the rivals as much as on the seed.
    is_solo = stage and stage.kind.can_practise
    alone = {(run.venue, run.seed): run for run in theirs.values() if is_solo}
    apart = [(run, alone[key]) for run in ours.values() if (key := (run.venue, run.seed)) in alone]

    def merit(run: _Run) -> tuple[bool, float]:
        if yardstick.higher_is_better:
            return True, run.value
        # Stopping early keeps a time low, so it cannot count.
        if _got_home(run):
            return True, -run.value
        return False, run.score if task.higher_is_better else -run.score

    def line(name: str, venue_id: int | None, place: int | None) -> Line:
        seeds, matches = (_on(venue_id, pairs) for pairs in (apart, together))
        counted = [pair for pair in seeds if all(merit(run)[0] for run in pair)]
        differences = [
            [a.value - b.value for a, b in _on(venue, counted)]
            for venue in {a.venue for a, _ in counted}
        ]
        return Line(
            name,
            venue_id,
            [(row, _cell(row, place)) for row in (first, second)],
            seeds=_tally((merit(a), merit(b)) for a, b in seeds),
            difference=mean_difference(differences) if differences else None,
            matches=_tally(
                ((_got_home(a), -a.position), (_got_home(b), -b.position)) for a, b in matches
            ),
        )

    venues = [
        line(name, venue_id, place)
        for place, (name, venue_id) in enumerate(
            zip(standings.venues, standings.venue_ids, strict=True)
        )
    ]
    return HeadToHead(first, second, venues, line("Overall", None, None), yardstick)


def _runs(matches: QuerySet[Match], row: Row, yardstick: Yardstick) -> dict[int, _Run]:
    """By match."""
    results = SeatResult.objects.filter(
        Exists(matches.filter(pk=OuterRef("seat__match"))), seat__entry=row.entry_id
    )
    rows = results.order_by("seat").values_list(
        "seat__match",
        "seat__match__venue",
        "seat__match__seed",
        "score",
        "position",
        "finished",
        "status",
        f"measures__{yardstick.measure}" if yardstick.measure else "score",
    )
    return {result[0]: _Run._make([*result, value or 0.0]) for *result, value in rows}


def _got_home(run: _Run) -> bool:
    return run.finished and run.status == Status.OK


def _on(venue_id: int | None, pairs: _Pairs) -> _Pairs:
    return [pair for pair in pairs if venue_id in (None, pair[0].venue)]


def _cell(row: Row, place: int | None) -> Cell | None:
    return row.cells[place] if row.cells and place is not None else None


def _tally(merits: Iterable[tuple[tuple, tuple]]) -> Tally:
    signs = Counter((a > b) - (a < b) for a, b in merits)
    return Tally(signs[1], signs[0], signs[-1])
