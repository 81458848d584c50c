"""A track under its rules, and how well a policy does there."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Venue
from simulation.racetrack.rules import Rules
from simulation.racetrack.track import Track, track_of
from simulation.racetrack.training.kernels import Problem, race_exactly

Policies = Sequence[NDArray[np.int8]]  # for each start cell, action numbers [place, vy + 5, vx + 5]

LONGEST_RACE = 10_000  # moves, after which a car is taken never to finish
EXACT, ROUGH = 1e-14, 1e-6  # negligible chances; a poor policy has very many paths between them


@dataclass(frozen=True)
class Course:
    name: str
    track: Track
    rules: Rules

    @classmethod
    def of(cls, venue: Venue, rules: Rules) -> "Course":
        return cls(venue.name, track_of(venue), rules)

    @property
    def problem(self) -> Problem:
        track, restart = self.track, self.rules.crash == "restart"
        return Problem(
            track.cells, track.places, track.numbers, track.starts, self.rules.failure, restart
        )

    def evaluate(self, policies: Policies, negligible: float = EXACT) -> tuple[float, float]:
        """The mean score of an episode, and its chance of being unfinished."""
        horizon, shape = min(self.rules.ticks, LONGEST_RACE), (2, policies[0].size)
        occupied = np.empty(shape, np.int64)
        races = [
            race_exactly(
                self.problem, policy.ravel(), start, horizon, negligible, np.zeros(shape), occupied
            )
            for start, policy in enumerate(policies)
        ]
        moves, unfinished = map(fmean, zip(*races, strict=True))
        return moves + unfinished * (self.rules.ticks - horizon), unfinished
