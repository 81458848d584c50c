"""Drives with a network whose weights are in a NumPy file."""

import numpy as np
from features import action, inputs


class Controller:
    def __init__(self) -> None:
        self.weights = dict(np.load("weights.npz"))

    def act(self, obs: dict) -> dict:
        hidden = np.tanh(inputs(obs) @ self.weights["w1"] + self.weights["b1"])
        return action(hidden @ self.weights["w2"] + self.weights["b2"])
