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


# Made by: racecraft train circuit parkland harbour airfield --method neat --set recovery=true
PARAMETERS = {
    "recovery": 1,
    "rows": 23,
    "network": [
        [27, 29, 0.9192], [19, 29, 1.3144], [18, 29, 0.3956], [5, 29, -1.9749], [32, 29, -0.9217],
        [34, 29, 0.1155], [-1, 29, 0.5798], [26, 30, 1.9605], [33, 30, -0.1049], [-1, 30, 0.048],
        [22, 31, -1.869], [17, 31, 1.4398], [15, 31, 1.5989], [-1, 31, 0.1235], [20, 32, -0.7187],
        [12, 32, -0.8613], [8, 32, 1.385], [5, 32, 0.1809], [-1, 32, -0.2351], [25, 33, -1.8206],
        [-1, 33, -0.1501], [8, 34, 1], [-1, 34, 0]
    ],
}  # fmt: skip
