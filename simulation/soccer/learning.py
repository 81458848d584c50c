"""Soccer as a task for learning: the reward is 1 for a goal, and -1 for a goal against."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from simulation.discipline import Json
from simulation.kernel import kernel
from simulation.learning.task import RETURN, BaseTask, Feature, Lever, tell
from simulation.soccer import play
from simulation.soccer.picture import play_picture
from simulation.soccer.pitch import pitch_of
from simulation.soccer.rules import Rules
from simulation.soccer.state import (
    CHANNELS,
    FULL_POWER,
    PERIODS,
    ROBOT_M,
    ROBOTS,
    TICK_S,
    TOP_SPEED_M_S,
    Match,
)
from simulation.soccer.world import match_outcomes, new_match
from simulation.world import Outcome

BALL_SPEED_M_S, GOALS = 3, 10  # features are cut off beyond these


@kernel
def advance(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    match = pinned[0]
    going = play.step(match, actions)
    session = match.session[0]
    is_over = 1.0 * (not going and session.tick < session.tick_limit)
    for seat in range(len(report)):
        ours, theirs = match.tallies[seat], match.tallies[1 - seat]
        scored, conceded = float(ours.goals), float(theirs.goals)
        lead = scored - conceded
        has_conceded = 1.0 * (lead < report[seat, RETURN])
        possession = play.possession(match, seat)
        tell(report, seat, (lead, is_over, has_conceded, scored, conceded, possession))
    return going


class Task(BaseTask):
    agent_noun = "team"
    facts: ClassVar[tuple[str, ...]] = ("goals", "goals_against", "possession")
    levers = (Lever(0, "wheels", -FULL_POWER, FULL_POWER),)
    advance = advance

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.pitch = pitch_of(self.venue)
        self._rules = Rules.of(self.rules)

    def first_facts(self) -> Mapping[str, float]:
        return {"possession": 0.5}

    def features(self) -> list[Feature]:
        seconds = 2 * self._rules.half_ticks * TICK_S
        return [*self.body_features(), Feature("score", -GOALS, GOALS), Feature("time", 0, seconds)]

    def body_features(self) -> list[Feature]:
        place = self.pitch.length_m / 2 + self.pitch.goal_depth_m, self.pitch.width_m / 2
        robot = *place, math.pi, TOP_SPEED_M_S, TOP_SPEED_M_S, TOP_SPEED_M_S / (ROBOT_M / 2)
        limits = {
            "ball": (*place, BALL_SPEED_M_S, BALL_SPEED_M_S),
            "team": robot,
            "opponents": robot,
        }
        return [
            Feature(sensor.name, -limit, limit, part)
            for sensor in self.discipline.sensors(self.rules)
            if sensor.name in limits
            for part, limit in enumerate(limits[sensor.name] * math.prod(sensor.shape[:-1]))
        ]

    def start(self, seed: int, setups: Sequence[Json]) -> Match:
        return new_match(self.pitch, self._rules, seed, self.seats)

    def outcomes(self, state: Match) -> list[Outcome]:
        return match_outcomes(state)

    def picture(self, state: Match) -> Image:
        frame = np.zeros((ROBOTS + 1, len(CHANNELS)), np.int32)
        play.draw(state, frame)
        session, (first, second) = state.session[0], state.tallies["goals"]
        clock = "{}:{:02}".format(*divmod(int(session["tick"] * TICK_S), 60))
        period = PERIODS[session["period"]]
        return play_picture(self.pitch, frame, f"Score {first} - {second}", period, clock)
