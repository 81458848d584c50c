"""After Perez and Saez (WCCI 2008): a table of 120 rules. Four sensors are put into classes, which
pick the rule, and it gives a pedal and a steering value. Left and right share their rules."""

from driving import AHEAD, RANGE_M, shift, steer
from recovery import memory_for_recovery, recovers

# Where each class ends and the next begins.
ANGLES_RAD = (0.02, 0.06, 0.15, 0.4)
NEAR_THE_EDGE = 0.5
SPEEDS = (50.0, 85.0, 130.0)
CLOSE_M = 20.0
FAR, CLOSE, CLEAR = 0, 1, 2
RULE_COUNT = 120
CRAWLING, PULLING_AWAY = 25.0, 0.6
FULL_STEER = 21 / 45  # as far as the wheels turn under both presets


def begin(info: dict) -> dict:
    return memory_for_recovery(info) | {"times_fired": [0] * RULE_COUNT}


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    shift(memory, obs, action, 3000.0, 6000.0)
    if parameters["recovery"] and recovers(memory, obs, action):
        return
    rule = rule_for(obs)
    memory["times_fired"][rule] += 1
    effectors = parameters["rules"][rule]
    pedal = effectors[0]
    if parameters["recovery"] and obs["speedX"] < CRAWLING:
        pedal = max(pedal, PULLING_AWAY)  # a rule that training never fired may be to stand still
    action["accel"], action["brake"] = max(pedal, 0.0), max(-pedal, 0.0)
    steer(memory, action, side_to_turn(obs) * effectors[1] * FULL_STEER)


def rule_for(obs: dict) -> int:
    """Its row in the table, which is ordered by angle, position, speed and sight."""
    angle = speed = 0
    for limit_rad in ANGLES_RAD:
        angle += abs(obs["angle"]) >= limit_rad
    for limit in SPEEDS:
        speed += obs["speedX"] >= limit
    position = int(abs(obs["trackPos"]) >= NEAR_THE_EDGE)
    return ((angle * 2 + position) * 4 + speed) * 3 + sight_class(obs)


def sight_class(obs: dict) -> int:
    track = obs["track"]
    left_m, ahead_m, right_m = track[AHEAD - 1], track[AHEAD], track[AHEAD + 1]
    if max(left_m, ahead_m, right_m) >= RANGE_M:
        return CLEAR
    return CLOSE if min(left_m, ahead_m, right_m) <= CLOSE_M else FAR


def side_to_turn(obs: dict) -> float:
    """+1 or -1: back to the road's direction, or to its middle if the car has that direction."""
    astray = obs["angle"] if abs(obs["angle"]) >= ANGLES_RAD[0] else -obs["trackPos"]
    return 1.0 if astray >= 0 else -1.0


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


# Made by: racecraft train circuit parkland harbour highlands --method rules --set recovery=true
#   --set generations=200
PARAMETERS = {
    "recovery": 1,
    "rules": [
        [0.3, 0.7], [0.1, 0.8], [0.2, 0.1], [0.2, 0.5], [0.2, 0.5], [0.2, 0.5], [0.6, 0.3], [0.3,
        0.3], [0.9, 0.7], [0.3, 0.3], [0.5, 1], [0.7, 0.1], [0.2, -0.1], [0.3, 0.4], [-0.2, 0.9],
        [0.2, 0.5], [0.2, 0.5], [0.5, 0.4], [0.1, 0.3], [0.5, 0.6], [0.5, 0.4], [0.3, 0.6], [-0.1,
        0.7], [0.9, 0.2], [0.5, 0.6], [0.7, 0.4], [0.6, 0.8], [1, 0.6], [0.3, 0.7], [0.2, 0.5],
        [0.2, 0.5], [0.4, 0.6], [0.1, 0.2], [0.7, 0.8], [-0.1, 0.8], [1, 0.5], [0, 0.4], [0.5, 0.3],
        [0.9, 0.5], [0.2, 0.5], [0.2, 0.5], [0.6, 1], [1, 0.2], [0.1, 0.8], [0.8, 0.6], [0.7, 0.6],
        [-0.4, 0.2], [0.6, 1], [0.2, 0.4], [1, 1], [0.4, 1], [0, 0.2], [0.2, 0.5], [0.4, 0.2], [1,
        0.6], [0.2, 0.5], [-0.1, -0.2], [0.1, 0.8], [0.3, 0.7], [0.2, -0.1], [1, -0.3], [0.2, 0.5],
        [-0.1, 0.7], [0.2, 0.5], [0.2, 0.5], [0.2, 0.5], [0.4, 0.4], [0.6, 0.9], [0.5, 0], [-0.4,
        0.4], [0, 0.6], [-0.5, 0.9], [0, 0.3], [0.3, 0.6], [0.9, -0.1], [0.8, 0.2], [0, 0.8], [-0.1,
        0.5], [-0.3, 0.5], [0.2, 0.5], [-0.6, 0.1], [0.1, 0.4], [0.4, 0.5], [1, 0.4], [0.8, 0.5],
        [0.1, 0.4], [0.6, 0.8], [0.8, 0.3], [0.1, 0.8], [0.6, -0.1], [0.6, 0.3], [0.2, 0.1], [0.4,
        0.7], [-0.3, -0.2], [0.6, -0.5], [0.8, 0.6], [-0.1, 0.8], [0.3, 0.7], [0.4, 0.8], [0.6,
        0.9], [0.7, 0.4], [0.8, 1], [0.8, 0.3], [0.7, 0.7], [-0.1, 0.5], [-0.3, 0.6], [0.4, 0.1],
        [-0.1, 0], [0.3, -0.2], [0.3, 0.1], [0, 0.3], [0.2, 0.4], [0.7, 0.4], [-0.3, 1], [0.2, 0.5],
        [0.4, 0.1], [0.5, 1], [-0.2, 0.8], [-0.3, 0.2], [-0.2, 1]
    ],
}  # fmt: skip
