"""Everybody plays alone, and is measured against the best that can be done."""

from collections.abc import Sequence, Set
from statistics import fmean

import numpy as np

from simulation.discipline import Discipline
from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.placings import Cell, Figure, Placing
from simulation.scoring.ranking import Criterion, Floats, rank, tabulator, venue_ranks
from simulation.scoring.runs import GAP, Run, Yardstick, without
from simulation.scoring.solo import SoloKind
from simulation.scoring.template import StageSpec
from simulation.scoring.wording import describe_format

STEPS_PER_UNIT = 10_000  # of a run's figures. Sums of whole steps are the same on every machine.


class Optimality(SoloKind):
    title = "Gap to the optimum"
    summary = "Everybody plays the same episodes alone, and is measured against the optimal policy."
    score_label = "Gap to optimum"

    def why_unfit(self, task: Discipline) -> str:
        return "" if task.knows_optimum else f"{task.title} has no known optimum."

    def yardstick(self, spec: StageSpec, discipline: Discipline) -> Yardstick:
        return Yardstick("gap", f"extra {discipline.task(spec.task).score_unit}", False, GAP)

    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        return (
            f"Each entry plays the same episodes alone: {describe_format(spec, 'run', venue_noun)}"
            ". Its gap is what its decisions in an episode cost beside the optimal ones, on "
            "average. That is its expected moves less the optimum, with most of the luck taken "
            "out, so an optimal entry has 0 even where its mean was unlucky. Entries are "
            "ranked by fewer unfinished episodes, and then by the smaller gap."
        )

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
        table = tabulator(spec, field, runs, so_far=so_far)
        gaps = table(lambda run: run.gap or 0, fmean, np.nan)
        scores = table(lambda run: run.score, fmean, np.nan)
        optima = table(lambda run: run.optimum or 0, fmean, np.nan)
        unfinished = table(lambda run: run.unfinished or not run.took_the_flag, sum, np.inf)
        failures = table(lambda run: run.failed, sum, 0).sum(-1)
        lost = np.nan_to_num(unfinished, posinf=0)

        def figures(*place: int | slice) -> tuple[Figure, ...]:
            return (
                Figure("Mean moves", float(_mean(scores[place]))),
                Figure("Optimum", float(_mean(optima[place]))),
                Figure("Unfinished episodes", float(lost[place].sum())),
            )

        # Each venue is ranked as the whole is, as if it were the only one.
        means = _mean(gaps[:, :, None])
        ranks = venue_ranks(-unfinished.sum(-1), -means)
        lows, highs = (np.nan_to_num(gaps).min(-1), np.nan_to_num(gaps).max(-1))
        cells = [
            tuple(
                Cell(
                    score=float(means[row, venue]),
                    low=float(lows[row, venue]),
                    high=float(highs[row, venue]),
                    rank=float(ranks[row, venue]),
                    runs=gaps.shape[-1],
                    failures=int(failures[row, venue]),
                    figures=figures(row, slice(venue, venue + 1)),
                )
                for venue in range(gaps.shape[1])
            )
            for row in range(len(field))
        ]
        return rank(
            field,
            [Criterion(self.score_label, gaps, _mean, False)],
            cells,
            seed,
            hurdle=Criterion("unfinished", unfinished, lambda each: each.sum((-2, -1)), False),
            figures=[figures(row) for row in range(len(field))],
        )


def _mean(runs: Floats) -> Floats:
    """Over the venues and repeats that have been played."""
    played = np.maximum((~np.isnan(runs)).sum((-2, -1)), 1)
    return np.nansum(np.rint(runs * STEPS_PER_UNIT), (-2, -1)) / (played * STEPS_PER_UNIT)
