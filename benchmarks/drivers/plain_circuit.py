"""Keeps to the middle, and slows down when the road ahead is short."""

TOP_SPEED = 120
RANGES = {"TOP_SPEED": (60, 200)}


class Controller:
    def act(self, obs):
        target = min(TOP_SPEED, 45 + 0.8 * max(obs["track"][8:11]))
        return {
            "steer": 3 * obs["angle"] - 0.8 * obs["trackPos"],
            "accel": 0.5 if obs["speedX"] < target else 0.0,
            "brake": 0.3 if obs["speedX"] > target + 5 else 0.0,
        }
