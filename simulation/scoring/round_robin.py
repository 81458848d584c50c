"""Every pair meets on every venue, for points."""

from collections.abc import Sequence, Set
from functools import partial
from itertools import combinations

from simulation.discipline import Discipline
from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.duels import (
    SIDES,
    WHO_WINS,
    WIN,
    Side,
    among_level,
    by_fixture,
    check_match_points,
    fewer_failures,
    meeting,
    points_from,
    sides_by_competitor,
    tallies,
)
from simulation.scoring.placings import Figure, Placing
from simulation.scoring.ranking import Criterion, fixed, rank, summed
from simulation.scoring.runs import Run, without
from simulation.scoring.stage import PlannedMatch, Size, StageKind, fixtures
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format


class RoundRobin(StageKind):
    title = "Round robin"
    summary = "Every pair meets, from both sides, for points."
    repeats_label = "Meetings per pair and venue"
    score_label = "Points"
    cell_unit = "points"
    settings = ("match_points",)
    _match_rule = WHO_WINS
    _tie_rule = (
        "Ties go to the points from the matches among those tied, then to more wins, then to "
        "fewer failed runs."
    )

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        who = f"of the best {spec.field_size}" if spec.field_size else "of entries"
        win, draw, loss = spec.match_points
        return (
            f"Every pair {who} plays {describe_format(spec, 'meeting', venue_noun)}. A meeting is "
            f"two matches on one seed, with the sides swapped. A win earns {win}, a draw {draw}, "
            f"a loss {loss} and a failure nothing. {self._match_rule} {self._tie_rule}"
        )

    def size(self, spec: StageSpec, field_size: int) -> Size:
        matches = field_size * (field_size - 1) * spec.venue_count * spec.repeats
        return Size(matches, SIDES * matches)

    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        if runs:
            return []
        return [
            match
            for venue, repeat, own_seed in fixtures(spec, seed)
            for pair in combinations(field, 2)
            for match in meeting(pair, venue, repeat, own_seed)
        ]

    def score(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        *,
        higher_is_better: bool,
        attendance: Attendance = UNCHANGED,
        disqualified: Set[int] = frozenset(),
        so_far: bool = False,
    ) -> list[Placing]:
        field, runs = without(disqualified, field, runs)
        sides = sides_by_competitor(runs)
        records = [sides[competitor] for competitor in field]
        earned = partial(points_from, match_points=spec.match_points)
        cells = tallies(records, spec.venue_count, earned)
        figures = list(map(self._figures, records))
        return rank(field, self._criteria(spec, records), cells, seed, figures=figures)

    def _criteria(self, spec: StageSpec, records: Sequence[Sequence[Side]]) -> list[Criterion]:
        points = by_fixture(spec, records, lambda s: points_from([s], spec.match_points), SIDES)
        level = among_level(records, points.sum((1, 2)).tolist())
        among_tied = [points_from(record, spec.match_points) for record in level]
        won = [sum(side.outcome == WIN for side in record) for record in records]
        return [
            summed(self.score_label, points),
            fixed("head-to-head points", among_tied, higher_is_better=True),
            fixed("wins", won, higher_is_better=True),
            fewer_failures(records),
        ]

    def _figures(self, record: Sequence[Side]) -> tuple[Figure, ...]:
        return ()

    def _check_settings(self, spec: StageSpec, discipline: Discipline) -> None:
        check_match_points(spec.match_points)
