"""After Tan and Tan (WCCI 2008): drive where the range finders see furthest, at a speed that
depends on how far that is."""

from driving import AHEAD, RANGE_M, clamp, longest_ray, shift, steer
from recovery import memory_for_recovery, recovers

RANGES = {
    "steering": (0, 1.5),  # the wheels' angle for each degree of bearing
    "neighbours": (0, 2),  # how much the rays beside the longest pull the bearing their way
    "base_speed": (10, 100),
    "speed_per_m": (0, 3),
    "clear_speed": (50, 320),  # when it sees no end to the road
    "pedal_span": (1, 60),  # so far from its speed, a pedal is right down
}


def begin(info: dict) -> dict:
    return memory_for_recovery(info)


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    shift(memory, obs, action, 5000.0, 8800.0)
    if recovers(memory, obs, action):
        return
    left, free_m = longest_ray(obs)
    track, ray = obs["track"], AHEAD - left
    lean_m = min(track[max(ray - 1, 0)], RANGE_M) - min(track[min(ray + 1, 2 * AHEAD)], RANGE_M)
    bearing_deg = 10 * (left + parameters["neighbours"] * lean_m / max(free_m, 1.0))
    steer(memory, action, parameters["steering"] * bearing_deg / 45)

    speed = parameters["base_speed"] + parameters["speed_per_m"] * free_m
    if free_m >= RANGE_M:
        speed = parameters["clear_speed"]
    pedal = (speed - obs["speedX"]) / parameters["pedal_span"]
    action["accel"], action["brake"] = clamp(pedal, 0.0, 1.0), clamp(-pedal, 0.0, 1.0)


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


# Made by: racecraft train circuit parkland airfield harbour highlands speedway --method longest-ray
#   --set preset=2008 --set generations=25
PARAMETERS = {
    "steering": 1.1307,
    "neighbours": 1.0744,
    "base_speed": 51.814,
    "speed_per_m": 1.7701,
    "clear_speed": 320,
    "pedal_span": 24.088,
}  # fmt: skip
