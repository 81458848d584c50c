"""A cultural algorithm, after Reynolds. The best of a population teach a belief space, and its
kinds of knowledge guide the children, each in proportion to how well its last ones did."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.stats import rankdata

from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.optimizers.beliefs import (
    Domain,
    Experience,
    Historical,
    Normative,
    Situational,
    Topographic,
)
from simulation.training.space import Space, Vector

ACCEPTED_SHARE = 0.25
MUTATION = 0.25  # its deviation, as a share of the normative interval
LEAST_WIDTH = 0.01  # that is counted for that interval, so that no side freezes
FORGETTING = 0.3  # of a kind's merit, in a generation
LEAST_MERIT = 0.05  # so that no kind is silenced for good


class Optimizer(VectorOptimizer):
    def __init__(self, space: Space, population: int, seed: int) -> None:
        super().__init__(space, population, seed)
        start = space.start
        self.norms = Normative(start, self.rng)
        others = Situational, Topographic, Domain, Historical
        self.beliefs = [self.norms, *(kind(start, self.rng) for kind in others)]
        self.merits = np.full(len(self.beliefs), 0.5)
        self._least_width = np.where(space.levels, 1 / np.maximum(space.levels, 1), LEAST_WIDTH)
        self._members, self._fitnesses = np.zeros((0, len(start))), np.zeros(0)
        self._guides = np.zeros(0, int)  # the kind behind each child

    def propose(self) -> Vector:
        shape = self.population, self.space.dimensions
        if not len(self._members):
            return np.vstack([self.space.start, self.rng.random(shape)[1:]])
        wheel = self.merits + LEAST_MERIT
        self._guides = self.rng.choice(len(wheel), self.population, p=wheel / wheel.sum())
        pairs = zip(self._guides, self._members, strict=True)
        guided = [self.beliefs[guide].influence(parent) for guide, parent in pairs]
        width = np.maximum(self.norms.high - self.norms.low, self._least_width)
        return np.clip(guided + self.rng.normal(0, MUTATION * width, shape), 0, 1)

    def tell(self, fitnesses: Sequence[float]) -> None:
        standing = (rankdata(fitnesses) - 1) / (self.population - 1)
        for guide in np.unique(self._guides):
            earned = standing[self._guides == guide].mean()
            self.merits[guide] += FORGETTING * (earned - self.merits[guide])

        # Children come first and so win ties, which lets the population cross a plateau.
        points = np.vstack([self.points, self._members])
        merged = np.concatenate([fitnesses, self._fitnesses])
        kept = np.argsort(-merged, kind="stable")[: self.population]
        self._members, self._fitnesses = points[kept], merged[kept]

        count = max(math.ceil(ACCEPTED_SHARE * self.population), 2)
        centre = self._members.mean(axis=0)
        experience = Experience(self._members[:count], self._fitnesses[:count], centre)
        for knowledge in self.beliefs:
            knowledge.accept(experience)
