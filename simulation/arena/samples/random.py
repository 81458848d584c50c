"""Walks blindly: a turn of random length, then a run of random length."""

import numpy as np

LEFT, AHEAD, RIGHT = 0, 1, 2


class Controller:
    def reset(self, info: dict) -> None:
        self.rng = np.random.default_rng(info["seed"])
        self.moves: list[int] = []

    def act(self, obs: dict) -> dict:
        if not self.moves:
            turn = [int(self.rng.choice([LEFT, RIGHT]))] * int(self.rng.integers(1, 24))
            self.moves = [AHEAD] * int(self.rng.integers(10, 60)) + turn
        return {"move": self.moves.pop()}
