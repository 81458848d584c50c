"""Kiddie soccer: every robot drives straight at the ball, wherever that sends it."""

import math


class Controller:
    def act(self, obs: dict) -> dict:
        ball_x, ball_y, _, _ = obs["ball"].tolist()
        wheels = []
        for x, y, heading, *_ in obs["team"].tolist():
            turn = math.remainder(math.atan2(ball_y - y, ball_x - x) - heading, math.tau)
            ahead = 80 * max(math.cos(turn), 0)
            wheels.append([ahead - 20 * turn, ahead + 20 * turn])
        return {"wheels": wheels}
