"""Walks towards the yellow in its picture, and wanders off when it has not eaten for a while."""

import random

import numpy as np

LEFT, AHEAD, RIGHT = range(3)


class Controller:
    def __init__(self):
        self.life, self.hungry, self.plan = 0, 0, []

    def act(self, obs):
        self.hungry = 0 if obs["life"] > self.life else self.hungry + 1
        self.life = obs["life"]
        if self.hungry % 200 == 199:
            self.plan = [AHEAD] * 50 + [LEFT] * random.randint(10, 38)
        image = obs["image"].astype(float)
        yellow = (image[:, :, 0] > 2 * image[:, :, 2]) & (image[:, :, 1] > 2 * image[:, :, 2])
        if self.plan:
            return {"move": self.plan.pop()}
        if not yellow.any():
            return {"move": LEFT}
        place = np.argmax(yellow.sum(axis=0)) / image.shape[1]
        return {"move": LEFT if place < 0.3 else RIGHT if place > 0.7 else AHEAD}
