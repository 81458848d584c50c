"""What the search asks of an optimizer. None knows what its candidates mean."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from simulation.training.space import Space, Vector

WORST = -math.inf  # the fitness of a candidate that failed


class Optimizer(ABC):
    """Asked and told in turn. For the libraries' sake, `random` and NumPy's global generator are
    seeded before it is made and before each call."""

    effort = 1.0  # the share of a whole trial that the candidates it last gave are to get

    @abstractmethod
    def ask(self) -> Sequence[Vector]:
        """The next candidates, each with all the parameters. None ends the search."""

    @abstractmethod
    def tell(self, fitnesses: Sequence[float]) -> None:
        """Theirs, in order. Higher is better."""

    def champion(self, fitnesses: Sequence[float]) -> int:
        """Which of them is best, before it is told. One that remembers earlier trials may know
        that the fittest was only lucky."""
        return int(np.argmax(fitnesses))


class VectorOptimizer(Optimizer):
    """One that tunes any policy with `RANGES`, in the unit cube."""

    def __init__(self, space: Space, population: int, seed: int) -> None:
        self.space, self.population = space, population
        self.rng = np.random.default_rng(seed)

    @abstractmethod
    def propose(self) -> Vector:
        """Points of the cube, a row each."""

    def ask(self) -> list[Vector]:
        self.points = self.propose()
        return list(self.space.vector(self.points)) if len(self.points) else []
