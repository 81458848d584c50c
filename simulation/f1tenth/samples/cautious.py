"""Keeps to the middle at a jog: every beam pulls the car its way, the harder the more it sees."""

import numpy as np


class Controller:
    SPEED = 3.0
    SIGHT_M = 3.0
    STEER_GAIN = 0.9

    def reset(self, info: dict) -> None:
        angles = np.array(info["beam_angles"])
        self.front = np.abs(angles) < np.pi / 2
        self.angles = angles[self.front]

    def act(self, obs: dict) -> dict:
        pulls = np.minimum(obs["scan"][self.front], self.SIGHT_M) ** 2
        steer = self.STEER_GAIN * (pulls * self.angles).sum() / pulls.sum()
        return {"speed": self.SPEED / (1 + 2 * abs(steer)), "steer": steer}
