"""After Kinnaird-Heether and Reynolds (WCCI 2008): steer for the longest range finder, and keep to
a speed limit for its angle. The ten limits are for 0, 10 ... 90 degrees."""

from driving import longest_ray, shift, steer
from recovery import memory_for_recovery, recovers

RANGES = {"speed_limits": (0, 300)}
COASTING = 10.0  # so far over the limit, it neither accelerates nor brakes
CENTRING = 0.02


def begin(info: dict) -> dict:
    return memory_for_recovery(info)


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    shift(memory, obs, action, 5000.0, 8800.0)
    if recovers(memory, obs, action):
        return
    left, _ = longest_ray(obs)
    steer(memory, action, left / 9 if left else -CENTRING * obs["trackPos"])
    excess = obs["speedX"] - parameters["speed_limits"][abs(left)]
    action["accel"] = 1.0 if excess < 0 else 0.0
    action["brake"] = 1.0 if excess > COASTING else 0.0


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


# Made by: racecraft train circuit parkland harbour highlands speedway --method cultural --set
#   preset=2008 --set ticks=15000 --set opponents=sample:hacked --set population=24 --set
#   generations=25
PARAMETERS = {
    "speed_limits": [202.77, 119.41, 102.51, 50.75, 78.19, 218.71, 56.21, 68.06, 114.23, 73.16],
}  # fmt: skip
