"""CMA-ES, from the package `cma`."""

from collections.abc import Sequence

import cma
import numpy as np
from scipy.stats import rankdata

from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.space import Space, Vector

FIRST_DEVIATION = 0.2
# With one, `cma` fails when it has to narrow its search. A second that means nothing does no harm.
LEAST_DIMENSIONS = 2


class Optimizer(VectorOptimizer):
    def __init__(self, space: Space, population: int, seed: int) -> None:
        super().__init__(space, population, seed)
        options = {
            "popsize": max(population, 3),
            "bounds": [0, 1],
            "randn": lambda *shape: self.rng.standard_normal(shape),
            "seed": np.nan,
            "verbose": -9,
        }
        start = np.resize(space.start, max(space.dimensions, LEAST_DIMENSIONS))
        self._strategy = cma.CMAEvolutionStrategy(start, FIRST_DEVIATION, options)

    def propose(self) -> Vector:
        self._asked = self._strategy.ask()
        return np.array(self._asked)[:, : self.space.dimensions]

    def tell(self, fitnesses: Sequence[float]) -> None:
        self._strategy.tell(self._asked, (-rankdata(fitnesses)).tolist())
