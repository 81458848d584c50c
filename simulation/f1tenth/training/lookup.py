"""Runs an optimizer on a ranked grid, and adds up the driving that its search would have taken."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from simulation.f1tenth.training import POPULATIONS, Comparison
from simulation.f1tenth.training.ranking import Ranking, Rows
from simulation.training.optimizers import optimizer_named
from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.schedule import shortened_count
from simulation.training.settings import OptimizerName

STUCK_ROUNDS = 5  # after so many at full length with nothing new to drive, a search starts afresh
MOST_STARTS = 100


@dataclass(frozen=True)
class Found:
    driven_s: float  # infinite if it gave up
    runs: int
    starts: int
    records: list[tuple[float, float]]  # the driving so far, at each new best time of a whole race


def search(ranking: Ranking, name: OptimizerName, settings: Comparison, seed: int) -> Found:
    """Until it has driven a whole race in the time wanted. As in training, a candidate is driven
    only once at each length."""
    kind, population = optimizer_named(name), settings.population or POPULATIONS[name]
    rng, lookups = np.random.default_rng(seed), _Lookups(ranking, ranking.goal_s(settings.within))
    for start in range(1, MOST_STARTS + 1):
        anywhere = ranking.space.vector(rng.random(ranking.space.dimensions))
        space = replace(ranking.space, values=anywhere)
        if lookups.follow(kind(space, population, int(rng.integers(2**32)))):
            return Found(lookups.driven_s, lookups.runs, start, lookups.records)
    return Found(math.inf, lookups.runs, MOST_STARTS, lookups.records)


class _Lookups:
    def __init__(self, ranking: Ranking, goal_s: float) -> None:
        self._ranking, self._goal_s, self._best_s = ranking, goal_s, math.inf
        self._driven: dict[int, set[int]] = defaultdict(set)  # rows, by laps
        self.driven_s, self.runs = 0.0, 0
        self.records: list[tuple[float, float]] = []

    def follow(self, optimizer: VectorOptimizer) -> bool:
        """True at the goal, and False if it gets stuck."""
        ranking, idle = self._ranking, 0
        while idle < STUCK_ROUNDS:
            rows, runs = ranking.rows(optimizer.ask()), self.runs
            laps = shortened_count(ranking.laps, optimizer.effort)
            if self._drive(rows, laps):
                return True
            optimizer.tell(ranking.fitness(rows, laps).tolist())
            idle = idle + 1 if self.runs == runs and optimizer.effort == 1 else 0
        return False

    def _drive(self, rows: Rows, laps: int) -> bool:
        ranking, driven = self._ranking, self._driven[laps]
        results = rows, ranking.cost_s(rows, laps), ranking.after_lap_s[rows, laps - 1]
        for row, cost_s, time_s in zip(*(each.tolist() for each in results), strict=True):
            if row in driven:
                continue
            driven.add(row)
            self.driven_s += cost_s
            self.runs += 1
            if laps == ranking.laps and time_s < self._best_s:
                self._best_s = time_s
                self.records.append((self.driven_s, time_s))
                if time_s <= self._goal_s:
                    return True
        return False
