"""Kiddie soccer: every robot drives straight at the ball, wherever that sends it."""

import math

PARAMETERS = {"power": 80, "turn_gain": 20}
RANGES = {"power": (0, 127), "turn_gain": (0, 100)}


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    ball, wheels = obs["ball"], action["wheels"]
    for number in range(len(wheels)):
        robot = obs["team"][number]
        turn = math.atan2(ball[1] - robot[1], ball[0] - robot[0]) - robot[2]
        if abs(turn) > math.pi:
            turn -= math.copysign(math.tau, turn)
        ahead = parameters["power"] * max(math.cos(turn), 0.0)
        wheels[number][0] = ahead - parameters["turn_gain"] * turn
        wheels[number][1] = ahead + parameters["turn_gain"] * turn


class Controller:
    def act(self, obs: dict) -> dict:
        seen = {"ball": obs["ball"].tolist(), "team": obs["team"].tolist()}  # quicker to index
        action = {"wheels": [[0.0, 0.0] for _ in seen["team"]]}
        policy(PARAMETERS, {}, seen, action)
        return action
