"""Random search, against which the others are measured."""

from collections.abc import Sequence

from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.space import Vector


class Optimizer(VectorOptimizer):
    _has_begun = False

    def propose(self) -> Vector:
        points = self.rng.random((self.population, self.space.dimensions))
        if not self._has_begun:
            points[0], self._has_begun = self.space.start, True
        return points

    def tell(self, fitnesses: Sequence[float]) -> None:
        """It learns nothing."""
