"""A (mu/2, lambda) evolution strategy, in which each individual carries a step size for each side,
and those evolve with it. The operators are DEAP's."""

import random
from collections.abc import Sequence

import numpy as np
from deap.tools import cxESBlend, mutESLogNormal

from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.space import Space, Vector

CHILDREN_PER_PARENT = 5
FIRST_STEP, LEAST_STEP, GREATEST_STEP = 0.15, 1e-4, 0.5
LEAST_STEP_IN_LEVELS = 0.3  # with less, a stepped side would never change again
BLEND = 0.1  # how far beyond its parents a child may lie, as a share of their distance


class Individual(list[float]):
    def __init__(self, point: Sequence[float], strategy: Sequence[float]) -> None:
        super().__init__(point)
        self.strategy = list(strategy)


class Optimizer(VectorOptimizer):
    def __init__(self, space: Space, population: int, seed: int) -> None:
        super().__init__(space, population, seed)
        levels = space.levels
        self._least = np.where(levels, LEAST_STEP_IN_LEVELS / np.maximum(levels, 1), LEAST_STEP)
        first = Individual(space.start.tolist(), [FIRST_STEP] * space.dimensions)
        self._parents = [first]
        # The start is tried too, so that the result is never worse than it.
        self._children = [first, *(self._child() for _ in range(population - 1))]

    def propose(self) -> Vector:
        return np.array(self._children)

    def tell(self, fitnesses: Sequence[float]) -> None:
        best_first = np.argsort(np.negative(fitnesses), kind="stable")
        count = max(self.population // CHILDREN_PER_PARENT, 1)
        self._parents = [self._children[index] for index in best_first[:count]]
        self._children = [self._child() for _ in range(self.population)]

    def _child(self) -> Individual:
        copies = (Individual(each, each.strategy) for each in random.choices(self._parents, k=2))
        child, _ = cxESBlend(*copies, BLEND)
        child.strategy = np.clip(child.strategy, self._least, GREATEST_STEP).tolist()
        mutESLogNormal(child, c=1.0, indpb=1.0)
        return Individual(np.clip(child, 0, 1).tolist(), child.strategy)
