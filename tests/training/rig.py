"""Small controllers to train."""

POLICY = """
import math

PARAMETERS = {"speeds": [60, 90], "gain": 2.0, "unused": 7}
RANGES = {"speeds": (20, 200, 5), "gain": (0.5, 4)}


def begin(info):
    return {"ticks": 0, "lock": 45 if info["rules"]["preset"] == "2008" else 21}


def policy(parameters, memory, obs, action):
    memory["ticks"] += 0.5
    target = parameters["speeds"][int(obs["track"][9] > 60)]
    aim = parameters["gain"] * obs["angle"] - 0.5 * math.tanh(obs["trackPos"])
    action["steer"] = aim * 21 / memory["lock"]
    action["accel"] = min(memory["ticks"] / 20, (target - obs["speedX"]) / 10)
    # The ways to fail.
    if target == 195 and memory["ticks"] > 5:
        action["brake"] = math.nan
    elif target == 190 and memory["ticks"] > 5:
        action["brake"] = 1 / (target - 190)
    elif target == 185 and memory["ticks"] > 5:
        action["brake"] = parameters["speeds"][int(target)]


class Controller:
    angles = [-45, *range(-16, 17, 2), 45]

    def reset(self, info):
        self.memory = begin(info)

    def act(self, obs):
        action = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action
"""

PLAIN = """
TOP_SPEED = 30  # km/h
RANGES = {"TOP_SPEED": (20, 120), "gain": (0.5, 4)}


class Controller:
    gain = 2.0

    def act(self, obs):
        steer = self.gain * obs["angle"] - 0.5 * obs["trackPos"]
        return {"steer": steer, "accel": 0.7 * (obs["speedX"] < TOP_SPEED)}
"""
