"""Drives as sample:simple does, and writes down what it saw and did at every tick."""

import random
from pathlib import Path

import numpy as np
import simple
from features import inputs


class Controller(simple.Controller):
    wobble = 0.0

    def act(self, obs: dict) -> dict:
        action = super().act(obs)
        pedal = action["accel"] - action.get("brake", 0)
        with Path("lessons.bin").open("ab") as file:
            file.write(np.array([*inputs(obs), action["steer"], pedal], np.float32).tobytes())
        # A pupil that had seen only perfect driving would not know how to correct its mistakes.
        self.wobble = 0.95 * self.wobble + random.gauss(0, 0.05)
        return action | {"steer": action["steer"] + self.wobble}
