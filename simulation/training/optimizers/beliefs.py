"""The belief space of a cultural algorithm: five kinds of knowledge about the unit cube."""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from simulation.training.optimizers.base import WORST
from simulation.training.space import Vector

REMEMBERED_LEADERS = 5
PROMISING_CELLS = 5


@dataclass(frozen=True)
class Experience:
    """What the population hands to the belief space."""

    points: Vector  # of its accepted members, the best first
    fitnesses: Vector
    centre: Vector  # of all its members


class Knowledge(ABC):
    def __init__(self, start: Vector, rng: Generator) -> None:
        self.rng = rng

    @abstractmethod
    def accept(self, experience: Experience) -> None: ...

    @abstractmethod
    def influence(self, parent: Vector) -> Vector:
        """Where its child should be, before mutation."""


class Situational(Knowledge):
    """The best example, which others move towards."""

    def accept(self, experience: Experience) -> None:
        self.exemplar = experience.points[0]

    def influence(self, parent: Vector) -> Vector:
        return parent + self.rng.uniform(0.5, 1.5, len(parent)) * (self.exemplar - parent)


class Normative(Knowledge):
    """An interval of good values on each side. It widens for any accepted member, but narrows only
    for one that is better than whoever set that bound."""

    def __init__(self, start: Vector, rng: Generator) -> None:
        super().__init__(start, rng)
        self.low, self.high = np.zeros(len(start)), np.ones(len(start))
        self._low_fitness, self._high_fitness = np.full((2, len(start)), WORST)

    def accept(self, experience: Experience) -> None:
        points = experience.points
        lowest, highest = points.min(axis=0), points.max(axis=0)
        at_low, at_high = experience.fitnesses[[points.argmin(axis=0), points.argmax(axis=0)]]
        moves = (lowest < self.low) | (at_low > self._low_fitness)
        self.low[moves], self._low_fitness[moves] = lowest[moves], at_low[moves]
        moves = (highest > self.high) | (at_high > self._high_fitness)
        self.high[moves], self._high_fitness[moves] = highest[moves], at_high[moves]

    def influence(self, parent: Vector) -> Vector:
        is_normal = (self.low <= parent) & (parent <= self.high)
        return np.where(is_normal, parent, self.rng.uniform(self.low, self.high))


@dataclass
class Cell:
    low: Vector
    high: Vector
    best: Vector
    fitness: float


class Topographic(Knowledge):
    """A map of the cube in cells. One is split when its best point is beaten, so the map is finest
    where the search has paid. Children are sent anywhere in the best cells."""

    def __init__(self, start: Vector, rng: Generator) -> None:
        super().__init__(start, rng)
        self.cells = [Cell(np.zeros(len(start)), np.ones(len(start)), start, WORST)]

    def accept(self, experience: Experience) -> None:
        for point, fitness in zip(experience.points, experience.fitnesses, strict=True):
            for cell in self.cells:
                if (cell.low <= point).all() and (point <= cell.high).all():
                    if fitness > cell.fitness:
                        self._split(cell, point, fitness)
                    break
        self.cells.sort(key=lambda cell: -cell.fitness)

    def _split(self, cell: Cell, point: Vector, fitness: float) -> None:
        new = Cell(cell.low.copy(), cell.high.copy(), point, fitness)
        side = np.abs(point - cell.best).argmax()
        lower, upper = (new, cell) if point[side] < cell.best[side] else (cell, new)
        lower.high[side] = upper.low[side] = (point[side] + cell.best[side]) / 2
        self.cells.append(new)

    def influence(self, parent: Vector) -> Vector:
        cell = self.cells[self.rng.integers(min(len(self.cells), PROMISING_CELLS))]
        return self.rng.uniform(cell.low, cell.high)


class Domain(Knowledge):
    """Which way the landscape rises: from the whole population towards its accepted members."""

    def accept(self, experience: Experience) -> None:
        self.uphill = experience.points.mean(axis=0) - experience.centre

    def influence(self, parent: Vector) -> Vector:
        return parent + self.rng.uniform(0, 3) * self.uphill


class Historical(Knowledge):
    """Where the best has been of late. Children go on in the direction in which it has moved."""

    def __init__(self, start: Vector, rng: Generator) -> None:
        super().__init__(start, rng)
        self.leaders = deque([start], REMEMBERED_LEADERS)

    def accept(self, experience: Experience) -> None:
        if not np.array_equal(experience.points[0], self.leaders[-1]):
            self.leaders.append(experience.points[0])

    def influence(self, parent: Vector) -> Vector:
        return self.leaders[-1] + self.rng.random() * (self.leaders[-1] - self.leaders[0])
