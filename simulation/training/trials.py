"""What a candidate is tried on, and what is made of how it did."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numba
import numpy as np

from simulation.discipline import Discipline, Json, Venue
from simulation.training.space import Vector
from simulation.world import Outcome

if TYPE_CHECKING:
    from simulation.training.policy import Player

UNFINISHED_S = 1e6  # longer than any race may last


@dataclass(frozen=True, eq=False)
class Trial:
    """A match with one seat open."""

    venue: Venue
    rules: Json  # all of them
    seed: int
    rivals: tuple["Player", ...] = ()
    seat: int = 0

    def line_up(self, candidate: "Player") -> tuple["Player", ...]:
        return (*self.rivals[: self.seat], candidate, *self.rivals[self.seat :])


@dataclass(frozen=True)
class Rollout:
    outcome: Outcome  # the candidate's
    ticks: int
    failed: bool = False  # it raised an exception or gave an invalid action
    tally: Vector = field(default_factory=lambda: np.zeros(0))
    memory: Any = None  # the record that its policy ended with
    detail: str = ""  # of a real match


@dataclass(frozen=True)
class Watch:
    """Follows the candidate's sensors, for a fitness that an outcome cannot give.

    `function(obs, tally, limits)` is compiled, and called after each tick. False ends the rollout.
    """

    function: Callable[[Any, Vector, Vector], bool]
    size: int  # of the tally, which begins as zeros
    limits: tuple[float, ...] = ()

    @property
    def compiled(self) -> Any:
        return _compiled(self.function)


@cache
def _compiled(function: Any) -> Any:
    # Not kept on disk, where Numba could confuse its versions for two layouts of sensors.
    return numba.njit(function)


@dataclass(frozen=True)
class Objective:
    """A candidate's fitness is the mean of `measure` over its trials."""

    label: str
    measure: Callable[[Rollout], float]
    higher_is_better: bool = True
    watch: Watch | None = None


def score_objective(discipline: Discipline, rules: Mapping[str, Any]) -> Objective:
    """What a leaderboard would rank by."""
    if rules.get("laps"):
        return Objective("Race time (s)", race_time_s, higher_is_better=False)
    if discipline.counts_goals:
        return Objective("Goal difference", lambda run: run.outcome.measures["goal_difference"])
    return Objective(
        f"Score ({discipline.score_unit})",
        lambda run: run.outcome.score,
        discipline.higher_is_better,
    )


def race_time_s(rollout: Rollout) -> float:
    """A car that did not finish is slower than any that did, by its distance."""
    outcome = rollout.outcome
    return outcome.measures["finish_time_s"] or UNFINISHED_S + 1e3 / (
        1 + max(outcome.score, 0) / 1e3
    )
