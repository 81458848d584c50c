"""The fireworks algorithm of Tan and Zhu (2010).

Good fireworks throw many sparks close by, and poor ones throw a few far. Ranks stand in for
fitnesses, which a crash would put out of all proportion.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.space import Space, Vector

CANDIDATES_PER_FIREWORK = 12  # itself, ten sparks and a Gaussian one
FIRST_AMPLITUDE = 0.2  # the least that a firework has, as a share of a side
WIDER, NARROWER = 1.2, 0.8  # after a round that finds a better one, and one that does not


class Optimizer(VectorOptimizer):
    """`fireworks` are in order, the best first. They are proposed again with their sparks, so all
    that are compared have had the same trial."""

    def __init__(self, space: Space, population: int, seed: int) -> None:
        super().__init__(space, population, seed)
        self.count = max(round(population / CANDIDATES_PER_FIREWORK), 1)
        self.fireworks = self.rng.random((self.count, space.dimensions))
        self.fireworks[0] = space.start
        self._is_lit = False
        self._amplitude = FIRST_AMPLITUDE
        levels = space.levels
        self._one_step = np.where(levels, 1 / np.maximum(levels, 1), 0)

    def propose(self) -> Vector:
        if not self._is_lit:
            return self.fireworks
        room = self.population - len(self.fireworks)
        gaussian = len(self.fireworks) if room > 2 and len(self.fireworks) > 1 else 0
        sparks = np.vstack([self._explosions(room - gaussian), self._gaussian_sparks(gaussian)])
        mirrored = 1 - np.abs(sparks % 2 - 1)  # at the cube's faces
        return np.vstack([self.fireworks, mirrored])

    def tell(self, fitnesses: Sequence[float]) -> None:
        ranked = self.points[np.argsort(np.negative(fitnesses), kind="stable")]
        if self._is_lit:
            factor = WIDER if max(fitnesses) > fitnesses[0] else NARROWER
            self._amplitude = min(self._amplitude * factor, 1.0)
        self._is_lit = True
        # The best stays. The others are drawn by how far they are from the crowd.
        remoteness = cdist(ranked[1:], ranked).sum(axis=1) + 1e-12
        drawn = np.argsort(self.rng.exponential(1 / remoteness))[: self.count - 1]
        self.fireworks = ranked[[0, *np.sort(drawn) + 1]]

    def _explosions(self, count: int) -> Vector:
        ranks = np.arange(len(self.fireworks))
        shares = np.cumsum(len(ranks) - ranks)
        parents = np.searchsorted(shares / shares[-1], (np.arange(count) + 0.5) / count)
        # The amplitudes share one side's length by rank, which leaves none for the best.
        least = np.maximum(self._one_step, self._amplitude)
        amplitudes = np.maximum(parents[:, None] / max(ranks.sum(), 1), least)
        offsets = amplitudes * self.rng.uniform(-1, 1, amplitudes.shape)
        return self.fireworks[parents] + offsets * self._some_sides(count)

    def _gaussian_sparks(self, count: int) -> Vector:
        """On the way to the best, as in Zheng, Janecek and Tan (2013). The first design scaled
        the point, which draws a search to the origin."""
        parents = self.rng.choice(self.fireworks[1:], count)
        offsets = (self.fireworks[0] - parents) * self.rng.standard_normal((count, 1))
        return parents + offsets * self._some_sides(count)

    def _some_sides(self, count: int) -> Vector:
        """For each spark, ones on a random number of sides, and at least on one."""
        sides = self.space.dimensions
        places = self.rng.random((count, sides)).argsort(axis=1)
        return (places <= self.rng.integers(sides, size=(count, 1))).astype(float)
