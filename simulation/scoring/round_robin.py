"""Every pair meets on every venue, for points."""

from collections.abc import Sequence, Set
from itertools import combinations

import numpy as np

from simulation.discipline import Discipline
from simulation.scoring.duels import (
    DRAW,
    LOSS,
    SIDES,
    WHO_WINS,
    WIN,
    Side,
    meeting,
    sides_by_competitor,
    tallies,
)
from simulation.scoring.ranking import Criterion, fixed, rank
from simulation.scoring.stage import (
    UNCHANGED,
    Attendance,
    BadSetting,
    Placing,
    PlannedMatch,
    Run,
    Size,
    StageKind,
    check_points,
    describe_format,
    fixtures,
    without,
)
from simulation.scoring.template import StageSpec


class RoundRobin(StageKind):
    title = "Round robin"
    summary = "Every pair meets, from both sides, for points."
    repeats_label = "Meetings per pair and venue"
    score_label = "Points"
    cell_unit = "points"
    settings = ("match_points",)

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        who = f"of the best {spec.field_size}" if spec.field_size else "of entries"
        win, draw, loss = spec.match_points
        return (
            f"Every pair {who} plays {describe_format(spec, 'meeting', venue_noun)}. A meeting is "
            f"two matches on one seed, with the sides swapped. A win earns {win}, a draw {draw}, "
            f"a loss {loss} and a failure nothing. {WHO_WINS} Ties go to the points "
            "from the matches among those tied, then to more wins, then to fewer failed runs."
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
        worth = dict(zip((WIN, DRAW, LOSS), spec.match_points, strict=True))

        def earned(sides: Sequence[Side]) -> float:
            return sum(worth[side.outcome] for side in sides if not side.run.failed)

        field, runs = without(disqualified, field, runs)
        sides = sides_by_competitor(runs)
        records = [sides[competitor] for competitor in field]
        points = np.zeros((len(field), spec.venue_count, spec.repeats))
        for row, record in enumerate(records):
            for side in record:
                points[row, side.run.venue, side.run.repeat // SIDES] += earned([side])
        totals = dict(zip(field, points.sum((1, 2)).tolist(), strict=True))
        among_tied = [
            earned([s for s in record if totals[s.rival.competitor] == totals[s.run.competitor]])
            for record in records
        ]
        won = [sum(side.outcome == WIN for side in record) for record in records]
        failed = [sum(side.run.failed for side in record) for record in records]
        criteria = [
            Criterion(self.score_label, points, lambda p: p.sum((-2, -1)), True),
            fixed("head-to-head points", among_tied, higher_is_better=True),
            fixed("wins", won, higher_is_better=True),
            fixed("failed runs", failed, higher_is_better=False),
        ]
        return rank(field, criteria, tallies(records, spec.venue_count, earned), seed)

    def _check_settings(self, spec: StageSpec, discipline: Discipline) -> None:
        if len(spec.match_points) != 3:
            raise BadSetting("Give three numbers: for a win, a draw and a loss.", "match_points")
        check_points(spec.match_points, "match_points")
        if spec.match_points[0] == spec.match_points[-1]:
            raise BadSetting("A win must earn more than a loss.", "match_points")
