"""Everybody plays alone, and each venue has an equal say."""

from collections.abc import Sequence, Set
from dataclasses import replace
from statistics import median

import numpy as np

from simulation.discipline import Discipline
from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.placings import Cell, Figure, Placing
from simulation.scoring.ranking import (
    Criterion,
    Floats,
    cells,
    medians,
    rank,
    tabulator,
    venue_ranks,
)
from simulation.scoring.runs import FINISH_TIME, Run, Yardstick, without
from simulation.scoring.solo import SoloKind
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format

# In a timed stage, a run that did not finish takes this long, less a second for each unit of score.
UNFINISHED_S = 1e9


class TimeTrial(SoloKind):
    title = "Time trial"
    summary = "Everybody plays alone, on the same seeds."
    score_label = "Mean rank"
    is_race: bool | None = True

    def yardstick(self, spec: StageSpec, discipline: Discipline) -> Yardstick:
        if spec.timed:
            return Yardstick("time", "s", False, FINISH_TIME)
        return super().yardstick(spec, discipline)

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        return (
            f"Each entry plays alone: {describe_format(spec, 'run', venue_noun)}. Entries are "
            f"ranked on each {venue_noun} by their median{' time' * spec.timed}, and overall by "
            "the mean of those ranks. Ties go to fewer failed runs, then to the better sum of "
            f"medians. {self._setbacks(spec)}"
        ).strip()

    def _setbacks(self, spec: StageSpec) -> str:
        if spec.timed:
            return "A run that does not finish ranks below all that do, by how far it got."
        return (
            "A run whose controller fails keeps what it had achieved; if it had made no headway, "
            "it ranks below all others."
        )

    def _merit(self, spec: StageSpec, run: Run, higher_is_better: bool) -> float:
        if spec.timed and run.took_the_flag and run.time is not None:
            return -run.time
        if spec.timed:
            return -np.inf if run.never_started(spec) else run.score - UNFINISHED_S
        if higher_is_better:
            return -np.inf if run.never_started(spec) else run.score
        # Stopping early keeps a time or a count of moves low, so it cannot count.
        return -run.score if run.took_the_flag else -np.inf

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
        # Those who live to the cap are told apart by how much longer they had.
        runs = [replace(r, score=r.score + r.life_left) if r.life_left else r for r in runs]
        table = tabulator(spec, field, runs, so_far=so_far)
        scores = table(lambda run: run.score, median, 0)
        merits = table(lambda run: self._merit(spec, run, higher_is_better), median, -np.inf)
        failures = table(lambda run: run.failed, sum, 0)
        criteria = [
            Criterion(self.score_label, merits, _mean_rank, False, of_medians=True),
            Criterion("failed runs", failures, lambda failed: failed.sum((-2, -1)), False),
            Criterion("sum of medians", merits, lambda m: m.sum(-1), True, of_medians=True),
        ]
        shown = cells(scores, merits, failures)
        if spec.timed:
            shown = [tuple(map(_in_seconds, *row)) for row in zip(shown, merits, strict=True)]
        return rank(field, criteria, shown, seed)


class SoloRuns(TimeTrial):
    """A time trial where there is no race. The discipline's `score_note` tells of failures."""

    title = "Solo runs"
    is_race = False

    def _setbacks(self, spec: StageSpec) -> str:
        return ""


def _mean_rank(merits: Floats) -> Floats:
    return venue_ranks(merits).mean(-1)


def _in_seconds(cell: Cell, merits: Floats) -> Cell:
    """The times of the runs that finished. Where the median did not, it says how far that got."""
    times = [-merit for merit in merits.tolist() if merit > -UNFINISHED_S / 2]
    has_time = 2 * len(times) > len(merits)
    progress = () if has_time or cell.score is None else (Figure("Distance (m)", cell.score),)
    return replace(
        cell,
        score=-float(medians(merits)) if has_time else None,
        low=min(times, default=0.0),
        high=max(times, default=0.0),
        figures=(Figure("Unfinished runs", len(merits) - len(times)), *progress),
    )
