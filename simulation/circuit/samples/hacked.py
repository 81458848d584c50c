"""After Lucas (WCCI 2008): hold the middle of the road, flat out while the way is clear and slowly
while it is not. The numbers are those that he published. The recovery is not his: without it,
a knock from another car often ends its race."""

from driving import RANGE_M, clamp, longest_ray, shift, steer
from recovery import memory_for_recovery, recovers

RANGES = {
    "steering_fac": (0, 1),
    "track_fac": (0, 1),
    "brake_speed_limit": (30, 300),
    "track_position_limit": (0, 1),
    "top_speed": (50, 320),
    "safe_speed": (20, 200),
    "steering_slowdown": (1, 3),
    "dead_zone": (0, 0.05),
}
NO_STEERING_SPEED = 330.0  # where the line of its steering limit would reach zero


def begin(info: dict) -> dict:
    return memory_for_recovery(info)


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    shift(memory, obs, action, 5000.0, 8000.0)
    if recovers(memory, obs, action):
        return
    speed, position = obs["speedX"], obs["trackPos"]
    target_speed, target_angle = parameters["top_speed"], 0.0
    if abs(position) > parameters["track_position_limit"]:
        target_speed /= parameters["steering_slowdown"]
        target_angle = parameters["track_fac"] * position

    _, sight_m = longest_ray(obs)
    is_clear = sight_m >= RANGE_M
    if not is_clear:
        target_speed = min(target_speed, parameters["safe_speed"])
    brakes = not is_clear and speed > parameters["brake_speed_limit"]
    action["brake"] = 1.0 if brakes else 0.0
    action["accel"] = 1.0 if speed < target_speed and not brakes else 0.0

    turn = obs["angle"] - target_angle
    most = parameters["steering_fac"] * (1 - speed / NO_STEERING_SPEED)
    steer(memory, action, clamp(turn, -most, most) if abs(turn) >= parameters["dead_zone"] else 0.0)


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


PARAMETERS = {
    "steering_fac": 0.35,
    "track_fac": 0.38,
    "brake_speed_limit": 105,
    "track_position_limit": 0.15,
    "top_speed": 250,
    "safe_speed": 50,
    "steering_slowdown": 1.5,
    "dead_zone": 0.005,
}
