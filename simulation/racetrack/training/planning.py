"""Value iteration as a training method."""

from collections.abc import Callable
from statistics import fmean

import numpy as np

from simulation.racetrack.optimum import optimum, solve
from simulation.racetrack.state import ACTIONS
from simulation.racetrack.training.course import Course
from simulation.racetrack.training.outcome import Mastered, on_each_track
from simulation.training.curves import Column, Curve
from simulation.training.method import Job, Progress, Trained

HOPELESS_MOVES = 1e6  # an estimate above this says only that no way to the finish is known yet


def plan(job: Job) -> Trained:
    def master(course: Course, progress: Progress) -> Mastered:
        policies: list[np.ndarray] = []
        estimates, changes = [], []
        for solution in solve(course.track, course.rules, job.settings.tolerance):
            policies += [solution.policy()] * len(solution.starts)
            estimates.append(solution.estimates)
            changes.append(solution.changes)
            progress(len(policies) / len(course.track.starts))
        best = optimum(course.track, course.rules)
        shown = _by_sweep(fmean, estimates)
        curve = Curve(
            course.name,
            Column("sweep", range(1, len(shown) + 1), "Sweeps over all states"),
            (
                Column("estimated_moves", shown, "Value of the start line"),
                Column("largest_change", _by_sweep(max, changes)),
            ),
            "Moves to the finish",
            best.mean,
        )
        return Mastered(policies, best.mean, curve, best.states * ACTIONS, sum(map(len, changes)))

    return on_each_track(job, master, "Lower the tolerance.")


def _by_sweep(combine: Callable[[list[float]], float], runs: list[list[float]]) -> list[float]:
    """Over all start cells. One that is solved sooner keeps its last figure."""
    sweeps = range(max(map(len, runs)))
    figures = [combine([run[min(sweep, len(run) - 1)] for run in runs]) for sweep in sweeps]
    return [moves if moves < HOPELESS_MOVES else np.nan for moves in figures]
