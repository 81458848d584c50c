"""One robot stays in goal, one waits behind the ball, and one runs at it."""

import math


def go_to(robot, x, y):
    turn = math.remainder(math.atan2(y - robot[1], x - robot[0]) - robot[2], math.tau)
    speed = min(90, 500 * math.hypot(x - robot[0], y - robot[1])) * math.cos(turn)
    return [speed - 20 * turn, speed + 20 * turn]


class Controller:
    def reset(self, info):
        self.goal_x = 0.08 - info["pitch"]["length_m"] / 2

    def act(self, obs):
        x, y = obs["ball"][:2]
        keeper, defender, striker = obs["team"]
        behind = 0.1 if striker[0] > x - 0.03 else 0
        return {
            "wheels": [
                go_to(keeper, self.goal_x, max(-0.15, min(0.15, y))),
                go_to(defender, max(x - 0.4, self.goal_x + 0.2), y / 2),
                go_to(striker, x - behind, y),
            ]
        }
