"""Learns nothing: it guesses some weights, and keeps them whatever it is told."""

import numpy as np


class Controller:
    def reset(self, info: dict) -> None:
        self.weights = np.random.default_rng(info["seed"]).normal(size=info["learning"]["weights"])

    def ask(self) -> np.ndarray:
        return self.weights

    def tell(self, result: dict) -> None:
        pass

    def best(self) -> np.ndarray:
        return self.weights
