"""Accelerates at random: where a learner starts from."""

import numpy as np


class Controller:
    def act(self, obs: dict) -> dict:
        return {"ax": np.random.randint(-1, 2), "ay": np.random.randint(-1, 2)}
