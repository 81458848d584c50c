"""The smallest driver that gets round: it follows the centreline at a low speed."""


class Controller:
    def act(self, obs: dict) -> dict:
        target = 55 + obs["track"][9] / 2.5
        return {
            "steer": max(-1, min(1, 3 * obs["angle"] - obs["trackPos"])),
            "accel": 0.5 if obs["speedX"] < target else 0,
            "brake": 0.2 if obs["speedX"] > target + 5 else 0,
        }
