"""Everybody learns alone, on the same seeds, and is ranked by the exam that follows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simulation.discipline import Discipline
from simulation.schooling.rules import (
    CURVE_POINTS,
    MODES,
    WEIGHTS,
    budget_of,
    curve_ticks,
    mode_of,
    without_learning,
)
from simulation.scoring.placings import Placing
from simulation.scoring.ranking import medians
from simulation.scoring.runs import Run
from simulation.scoring.stage import BadSetting
from simulation.scoring.template import StageSpec
from simulation.scoring.time_trial import TimeTrial
from simulation.scoring.wording import describe_format

UNFINISHED = 1e9  # what an exam loses for not being finished, where a lower score is better


class Learning(TimeTrial):
    title = "Learning"
    summary = "Entries are algorithms. Each learns alone within a budget, then takes an exam."
    is_race = None
    has_lessons = True

    def why_unfit(self, task: Discipline) -> str:
        return "" if task.curriculum else f"{task.title} has no learning matches."

    def _check_settings(self, spec: StageSpec, discipline: Discipline) -> None:
        if not mode_of(spec.rules):
            raise BadSetting(f"Set the rule learning to {' or '.join(MODES)}.", "rules")

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        mode, budget = mode_of(spec.rules), budget_of(spec.rules)
        exam = replace(spec, rules=without_learning(spec.rules))
        how = (
            "proposes weights for the standard network, and its best ones take an exam"
            if mode == WEIGHTS
            else "drives and restarts as it likes, and then takes an exam"
        )
        return (
            f"Each entry learns alone: {describe_format(exam, 'run', venue_noun)}. In each run it "
            f"starts afresh with a budget of {budget:,} ticks. It {how}, which alone counts. "
            f"Entries are ranked on each {venue_noun} by their median, and overall by the mean of "
            "those ranks. Ties go to fewer failed runs, then to the better sum of medians. A run "
            "whose controller fails ranks below all others. Where the score is moves, an exam "
            "with an unfinished episode ranks below all that have none."
        )

    def curve_ticks(self, spec: StageSpec) -> tuple[int, ...]:
        return curve_ticks(budget_of(spec.rules))

    def _merit(self, spec: StageSpec, run: Run, higher_is_better: bool) -> float:
        if run.failed:
            return -np.inf
        return run.score if higher_is_better else -run.score - UNFINISHED * (not run.finished)

    def score(
        self, spec: StageSpec, field: Sequence[int], runs: Sequence[Run], seed: int, **options: Any
    ) -> list[Placing]:
        curves = defaultdict(list)
        for run in runs:
            # One that failed while learning goes on at the score of an exam that it never began.
            points = [*(run.curve or ()), *[run.score] * CURVE_POINTS]
            curves[run.competitor, run.venue].append(points[:CURVE_POINTS])

        def with_curves(placing: Placing) -> Placing:
            each = (curves[placing.competitor, venue] for venue in range(len(placing.cells)))
            cells = (
                replace(cell, curve=tuple(medians(np.array(own).T).round(3).tolist()))
                for cell, own in zip(placing.cells, each, strict=True)
            )
            return replace(placing, cells=tuple(cells))

        placings = super().score(spec, field, runs, seed, **options)
        return placings if options.get("so_far") else list(map(with_curves, placings))
