"""What a team is trained on, and what counts as doing well."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simulation.soccer.rules import Rules
from simulation.soccer.state import TICK_S, TICKS_PER_S
from simulation.soccer.training.settings import Genetic
from simulation.training.policy import Player
from simulation.training.schedule import Schedule
from simulation.training.space import Vector
from simulation.training.trials import Objective, Rollout, Trial, Watch

FINAL_MATCHES = 12  # whole ones, on which the last champions are compared
TOUCH_M = 0.085  # between the centres of a robot and the ball
GAINED_M, AWAY_M2, HAS_BALL = range(3)  # of the tally
# Goals are too rare to rank random programs, and favour those that only rush ahead at each
# restart. So a team first learns to follow the ball, and what it costs to be away then fades.
FIRST_COST_PER_M2, LAST_COST_PER_M2 = 300.0, 15.0  # in goals a minute
FOLLOWING_SHARE = 0.15  # of the generations


class Coach(Schedule):
    """Gives short matches to evolve in, and whole ones to choose the entry by."""

    settings: Genetic
    _cost_per_m2 = FIRST_COST_PER_M2

    @property
    def objective(self) -> Objective:
        return Objective("Play (goals a minute)", self._value, watch=Watch(_follow_play, 3))

    def trials(self, generation: int, champions: Sequence[Player]) -> list[Trial]:
        if self.changes:  # or else fitnesses are compared across generations
            faded = min((generation + 1) / (FOLLOWING_SHARE * (self.settings.generations or 1)), 1)
        else:
            faded = 1
        self._cost_per_m2 = FIRST_COST_PER_M2 * (1 - faded) + LAST_COST_PER_M2 * faded
        whole = 2 * Rules.of(self.job.rules).half_ticks
        rules = self.job.rules | {
            "ticks": min(round(self.settings.bout_seconds * TICKS_PER_S), whole)
        }
        return [replace(trial, rules=rules) for trial in super().trials(generation, champions)]

    def final_trials(self, champions: Sequence[Player]) -> list[Trial]:
        trials = self.on(self.job.venues, self.job.seed, self._rivals(champions))
        return [
            replace(trial, seed=trial.seed + again * self.settings.repeats)
            for again in range(math.ceil(FINAL_MATCHES / len(trials)))
            for trial in trials
        ]

    def _value(self, rollout: Rollout) -> float:
        """A metre gained counts as a goal."""
        tally, minutes = rollout.tally, rollout.ticks * TICK_S / 60
        goals = rollout.outcome.measures["goal_difference"] + tally[GAINED_M]
        return goals / minutes - self._cost_per_m2 * tally[AWAY_M2] / rollout.ticks


def _follow_play(obs: Any, tally: Vector, limits: Vector) -> bool:
    """Sums the robots' mean squared distance from the ball, and how far the ball goes up the pitch
    while one of them was the last at it."""
    ball, team, opponents = obs["ball"], obs["team"], obs["opponents"]
    ours = theirs = math.inf
    for at in range(len(team)):
        away = (team[at, 0] - ball[0]) ** 2 + (team[at, 1] - ball[1]) ** 2
        tally[AWAY_M2] += away / len(team)
        ours = min(ours, away)
        theirs = min(theirs, (opponents[at, 0] - ball[0]) ** 2 + (opponents[at, 1] - ball[1]) ** 2)
    if min(ours, theirs) < TOUCH_M * TOUCH_M:
        tally[HAS_BALL] = ours < theirs
    tally[GAINED_M] += tally[HAS_BALL] * ball[2] * TICK_S
    return True
