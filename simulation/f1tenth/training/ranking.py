"""Every point of a grid, driven once and kept as a ranked table."""

import ast
import hashlib
import io
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.training.journal import Journal
from simulation.training.method import Job
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.space import Space, Vector
from simulation.training.trials import UNFINISHED_S, Trial
from simulation.world import Outcome

Rows = NDArray[np.intp]

BLOCK = 128  # points that are driven between two chances to resume


@dataclass(frozen=True)
class Ranking:
    """Its arrays have a row for each of `points_of(space)`. A race of fewer laps is the beginning
    of the one that was driven, so the table holds those too."""

    space: Space
    distance_m: Vector
    driven_s: Vector
    after_lap_s: Vector  # a column for each lap; NaN for those that it did not complete

    @property
    def laps(self) -> int:
        return self.after_lap_s.shape[1]

    def finishers(self, by_s: float = math.inf) -> int:
        return int((self.after_lap_s[:, -1] <= by_s).sum())

    @cached_property
    def best_first(self) -> Rows:
        return np.argsort(-self.fitness(np.arange(len(self.driven_s)), self.laps), kind="stable")

    @property
    def best_s(self) -> float:
        return float(self.after_lap_s[self.best_first[0], -1])

    def goal_s(self, percent_over: float) -> float:
        return self.best_s * (1 + percent_over / 100)

    def rows(self, candidates: Sequence[Vector]) -> Rows:
        space = self.space
        steps = np.rint((np.array(candidates)[:, space.free] - space.low) / space.step)
        return np.asarray(np.ravel_multi_index(tuple(steps.astype(np.intp).T), tuple(space.levels)))

    def fitness(self, rows: Rows, laps: int) -> Vector:
        """In the order of a race: finishers by time, and then the others by distance."""
        time_s = self.after_lap_s[rows, laps - 1]
        return np.where(np.isnan(time_s), self.distance_m[rows] - UNFINISHED_S, -time_s)

    def cost_s(self, rows: Rows, laps: int) -> Vector:
        """The driving until the flag or the crash."""
        time_s = self.after_lap_s[rows, laps - 1]
        return np.where(np.isnan(time_s), self.driven_s[rows], time_s)


def points_of(space: Space) -> Vector:
    """The parameters at every point of a space whose sides all have steps."""
    steps = np.indices(tuple(space.levels)).reshape(space.dimensions, -1).T
    return space.vector((steps + 0.5) / space.levels)


def ranked(job: Job, venue: Venue, policy: Policy, space: Space) -> tuple[Ranking, Path]:
    """From its file in the job's folder. If that is missing or damaged, it is driven."""
    points = points_of(space)
    path = _path(job, venue, policy, points)
    if found := _read(path, space, job.rules["laps"]):
        return found, path
    journal = Journal(path.with_suffix(".resume"))
    try:
        table = _driven(job, venue, policy, points, journal)
        ranking = Ranking(space, table[:, 0], table[:, 1], table[:, 2:])
        path.write_text(_as_csv(ranking, list(policy.parameters)), newline="\n")
        journal.discard()  # only now, so that a kill during the writing loses nothing
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error
    return ranking, path


def _path(job: Job, venue: Venue, policy: Policy, points: Vector) -> Path:
    """Named by all that the results depend on."""
    code = ast.unparse(ast.parse(policy.source))
    subject = json.dumps([DISCIPLINE.engine_version, code, venue.document, job.rules, job.seed])
    digest = hashlib.sha256(subject.encode() + points.tobytes()).hexdigest()[:8]
    name = "".join(letter for letter in venue.name[:40] if letter.isalnum())
    return (job.folder or Path()) / f"grid.{name}.{len(points)}.{digest}.csv"


def _driven(job: Job, venue: Venue, policy: Policy, points: Vector, journal: Journal) -> Vector:
    rollouts, trials = Rollouts(job, DISCIPLINE, policy), [Trial(venue, job.rules, job.seed)]
    # Neighbours take equally long, so only a shuffled order makes progress even.
    order = np.random.RandomState(0).permutation(len(points))
    table = np.zeros((len(points), 2 + job.rules["laps"]))

    def drive(block: Rows) -> list[list[float]]:
        def rows() -> list[list[float]]:
            played = rollouts.play(list(points[block]), trials)
            return [_row(run.outcome, run.ticks, job.rules["laps"]) for (run,) in played]

        return journal.step([block.tobytes()], rows)

    for done in range(0, len(points), BLOCK):
        job.tell(f"{venue.name}: {done:,} of {len(points):,} settings driven")
        job.progress(done / len(points))
        block = order[done : done + BLOCK]
        table[block] = drive(block)
    return table.round(3)


def _row(outcome: Outcome, ticks: int, laps: int) -> list[float]:
    after_lap_s = np.cumsum(outcome.measures["lap_times_s"]).tolist()
    missed = [math.nan] * (laps - len(after_lap_s))
    return [outcome.score, ticks * DISCIPLINE.tick_seconds, *after_lap_s, *missed]


def _as_csv(ranking: Ranking, names: Sequence[str]) -> str:
    columns = ranking.distance_m, ranking.driven_s, ranking.after_lap_s
    table = np.column_stack([points_of(ranking.space), *columns])
    laps = (f"after_lap_{lap + 1}_s" for lap in range(ranking.laps))
    header, text = ",".join([*names, "distance_m", "driven_s", *laps]), io.StringIO()
    np.savetxt(text, table[ranking.best_first], "%.12g", ",", header=header, comments="")
    return text.getvalue()


def _read(path: Path, space: Space, laps: int) -> Ranking | None:
    points = points_of(space)
    count, width = points.shape
    try:
        # A line that was cut short has no end, and is left out.
        _, *lines, _ = path.read_text().split("\n")
        table = np.array([line.split(",") for line in lines], float).reshape(count, -1)
    except (OSError, ValueError):
        return None
    if table.shape[1] != width + 2 + laps:
        return None
    given, results = np.hsplit(table[np.lexsort(table[:, :width].T[::-1])], [width])
    if not np.array_equal(given, points) or not np.isfinite(results[:, :2]).all():
        return None
    return Ranking(space, results[:, 0], results[:, 1], results[:, 2:])
