"""Everybody plays alone, and each venue has an equal say."""

from collections.abc import Sequence, Set
from statistics import median

import numpy as np

from simulation.scoring.ranking import Criterion, cells, medians, rank, tabulator, venue_ranks
from simulation.scoring.stage import (
    UNCHANGED,
    Attendance,
    Placing,
    PlannedMatch,
    Run,
    Size,
    StageKind,
    describe_format,
    fixtures,
    without,
)
from simulation.scoring.template import StageSpec


class TimeTrial(StageKind):
    title = "Time trial"
    summary = "Everybody plays alone, on the same seeds."
    repeats_label = "Runs per venue"
    score_label = "Mean rank"
    least_seats = 1
    can_practise = True

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        return (
            f"Each entry plays alone: {describe_format(spec, 'run', venue_noun)}. Entries are "
            f"ranked on each {venue_noun} by their median, and overall by the mean of those ranks. "
            "Ties go to fewer failed runs, then to the better sum of medians. A run whose "
            "controller fails keeps what it had achieved; if it had made no headway, it ranks "
            "below all others."
        )

    def size(self, spec: StageSpec, field_size: int) -> Size:
        matches = field_size * spec.venue_count * spec.repeats
        return Size(matches, matches)

    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        played = {(run.competitor, run.venue, run.repeat) for run in runs}
        return [
            PlannedMatch(f"{competitor}/{venue}/{repeat}", venue, repeat, match_seed, (competitor,))
            for venue, repeat, match_seed in fixtures(spec, seed)
            for competitor in field
            if (competitor, venue, repeat) not in played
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
        def merit(run: Run) -> float:
            if higher_is_better:
                return -np.inf if run.never_started(spec) else run.score
            # Stopping early keeps a time or a count of moves low, so it cannot count.
            return -run.score if run.took_the_flag else -np.inf

        field, runs = without(disqualified, field, runs)
        table = tabulator(spec, field, runs, so_far=so_far)
        scores = table(lambda run: run.score, median, 0)
        merits = table(merit, median, -np.inf)
        failures = table(lambda run: run.failed, sum, 0)
        criteria = [
            Criterion(self.score_label, merits, lambda m: venue_ranks(medians(m)).mean(-1), False),
            Criterion("failed runs", failures, lambda failed: failed.sum((-2, -1)), False),
            Criterion("sum of medians", merits, lambda m: medians(m).sum(-1), True),
        ]
        return rank(field, criteria, cells(scores, merits, failures), seed)
