"""After Simmerson (WCCI 2008): a recurrent network, evolved by NEAT, works the pedals, the gear
lever and the wheel.

The network is a list of rows (source, node, weight). A node's links come together, and a row with
the source -1 ends them and gives its bias. Nodes 0 to 28 are the inputs, 29 to 31 the outputs.
"""

import math

from driving import RANGE_M, SHIFT_REST_TICKS, clamp, shift, steer
from recovery import memory_for_recovery, recovers

INPUTS = 29
POWER, GEAR_CHANGE, STEERING = 29, 30, 31
MOST_NODES = 128
FULL_STEER = 21 / 45  # as far as the wheels turn under both presets
DOWN_RPM, UP_RPM = 5000.0, 7000.0


def begin(info: dict) -> dict:
    # Each node has two values, in the two halves of the list: the last tick's, and this one's.
    return memory_for_recovery(info) | {"values": [0.0] * (2 * MOST_NODES), "newest": 0}


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    take_inputs(memory, obs)
    activate(parameters, memory)
    if parameters["recovery"] and recovers(memory, obs, action):
        if memory["reverse_ticks"] == 0:
            shift(memory, obs, action, DOWN_RPM, UP_RPM)
        return
    values, at = memory["values"], int(memory["newest"])
    action["accel"] = 1.0 if values[at + POWER] >= 0.6 else 0.0
    action["brake"] = 1.0 if values[at + POWER] <= 0.4 else 0.0
    action["gear"] = gear_after_attempt(memory, obs, values[at + GEAR_CHANGE] >= 0.5)
    steer(memory, action, (2 * values[at + STEERING] - 1) * FULL_STEER)


def take_inputs(memory: dict, obs: dict) -> None:
    values, at = memory["values"], int(memory["newest"])
    values[at] = obs["speedX"] / 330
    values[at + 1] = clamp(obs["speedY"] / 100, -1.0, 1.0)
    values[at + 2] = obs["angle"] / math.pi
    values[at + 3] = clamp(obs["trackPos"], -1.0, 1.0)
    values[at + 4] = obs["gear"] / 6
    values[at + 5] = obs["rpm"] / 10_500
    wheels, track = obs["wheelSpinVel"], obs["track"]
    for wheel in range(4):
        values[at + 6 + wheel] = wheels[wheel] / 330
    for ray in range(19):
        values[at + 10 + ray] = clamp(track[ray] / RANGE_M, 0.0, 1.0)


def activate(parameters: dict, memory: dict) -> None:
    """All nodes fire at once, so a signal takes a tick to cross a link."""
    values, network, old = memory["values"], parameters["network"], int(memory["newest"])
    new, total = MOST_NODES - old, 0.0
    for index in range(int(parameters["rows"])):
        row = network[index]
        if row[0] >= 0:
            total += values[old + int(row[0])] * row[2]
        else:
            values[new + int(row[1])] = 1 / (
                1 + math.exp(-clamp(5 * (row[2] + total), -60.0, 60.0))
            )
            total = 0.0
    memory["newest"] = new


def gear_after_attempt(memory: dict, obs: dict, is_up: bool) -> float:
    """The network can only ask for up or down. To let it hold a gear, a change is refused unless
    it suits the engine's speed."""
    gear = obs["gear"]
    if memory["shift_rest"] > 0:
        memory["shift_rest"] -= 1
    elif is_up and gear < 6 and (gear < 1 or obs["rpm"] > UP_RPM):
        gear, memory["shift_rest"] = gear + 1, SHIFT_REST_TICKS
    elif not is_up and gear > -1 and obs["rpm"] < DOWN_RPM:
        gear, memory["shift_rest"] = gear - 1, SHIFT_REST_TICKS
    return gear


class Controller:
    def reset(self, info: dict) -> None:
        self.memory = begin(info)

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(PARAMETERS, self.memory, obs, action)
        return action


# Made by: racecraft train circuit parkland --method neat --set generations=50
PARAMETERS = {
    "recovery": 0,
    "rows": 17,
    "network": [
        [19, 29, 0.6702], [5, 29, -0.7875], [-1, 29, 0.1229], [28, 30, -1.9485], [21, 30, -0.102],
        [16, 30, 0.3277], [15, 30, -0.2357], [14, 30, -0.134], [9, 30, 0.1082], [8, 30, -0.3094],
        [0, 30, 0.9053], [-1, 30, 0.2659], [26, 31, -0.1473], [18, 31, -0.1298], [3, 31, -0.321],
        [2, 31, 1.881], [-1, 31, -0.0423]
    ],
}  # fmt: skip
