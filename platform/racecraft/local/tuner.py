"""A controller's fitness as a function of its parameters, for an optimizer of the user's own."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from racecraft.local.jobs import UNWATCHED, new_job, write_all
from racecraft.local.matches import PathLike
from racecraft.local.training import entry_files
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.training.space import Vector
from simulation.training.tuning import Tuned


class Tuner:
    """Takes the settings of the method `tune`, and rules. `names`, `start`, `low` and `high` have
    an item for each number that is tuned."""

    def __init__(
        self,
        discipline: str,
        *venues: PathLike,
        seed: int = 0,
        workers: int | None = None,
        **settings: Any,
    ) -> None:
        chosen = get_discipline(discipline)
        method = chosen.methods()["tune"]
        job = new_job(chosen, method, venues, seed, workers, settings, (), UNWATCHED)
        self._tuned = Tuned(job, chosen)
        self._tuned.refuse_unless_it_starts()
        self._space = space = self._tuned.space
        every_name = [
            f"{name}{list(place) or ''}"
            for name, value in self._tuned.family.parameters.items()
            for place in np.ndindex(np.shape(value))
        ]
        self.names = [every_name[index] for index in space.free]
        self.start, self.low, self.high = space.values[space.free], space.low, space.high

    def fitness(self, candidates: ArrayLike, *, validation: bool = False) -> Any:
        """Of one vector, or of each row, on all the workers. Higher is better: a time or a cost is
        negated, and a candidate that fails gets -inf."""
        search, rows = self._tuned.search, np.asarray(candidates, np.float64)
        trials = search.schedule.test_trials if validation else search.schedule.fixed_trials
        if not trials:
            raise BadInput("There are no validation venues.")
        vectors = list(map(self._vector, np.atleast_2d(rows)))
        valid = [index for index, vector in enumerate(vectors) if np.isfinite(vector).all()]
        fitnesses = np.full(len(vectors), -np.inf)
        fitnesses[valid] = search.fitnesses([vectors[index] for index in valid], trials)
        return fitnesses if rows.ndim > 1 else float(fitnesses[0])

    def save(self, candidate: ArrayLike, out: PathLike) -> Path:
        """As an entry: a .py file, a .zip or a folder."""
        vector, path = self._vector(np.asarray(candidate, np.float64)), Path(out).resolve()
        if not np.isfinite(vector).all():
            raise BadInput("A parameter is NaN.")
        write_all(entry_files(self._tuned.family.entry(vector), path))
        return path

    def _vector(self, values: Vector) -> Vector:
        if values.shape != self.start.shape:
            raise BadInput(f"A candidate has {len(self.start)} numbers, not shape {values.shape}.")
        return self._space.vector(self._space.point(values))
