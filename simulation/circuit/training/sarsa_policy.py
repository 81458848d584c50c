"""The sample `td` while it learns: SARSA(lambda), with the weights in its memory.

This is a policy's source, which is joined with the sample's parts and compiled. It is not imported.
"""

import numpy as np
from tiles import (
    BRAKE,
    COLUMNS,
    TILE_COUNT,
    TILINGS,
    VIEWS,
    carry_out,
    choose_greedily,
    column_value,
    find_tiles,
    is_rescued,
    is_time_to_choose,
    memory_for_tiles,
)

PARAMETERS = {
    "random": 1,
    "step_size": 0,
    "exploration": 0,
    "discount": 0,
    "trace_decay": 0,
    "weights": np.zeros(TILE_COUNT * COLUMNS),
}
TRACE_STEPS, LEAST_TRACE = 32, 0.02
MISHAP_COST = 100.0  # in metres, like all rewards
DAMAGE_COST = 0.05
SAFE_POSITION, EDGE_COST = 0.7, 10.0
MODULUS, MULTIPLIER = 2**31 - 1, 48_271  # Park and Miller's, whose products a float holds exactly


def begin(info: dict) -> dict:
    return memory_for_tiles(info) | {
        "weights": np.zeros(TILE_COUNT * COLUMNS),
        "random": 0,
        # The weights that the episode's last choices used, as a ring.
        "trace": np.zeros((TRACE_STEPS, 2 * VIEWS * TILINGS), np.int64),
        "trace_sizes": np.zeros(TRACE_STEPS, np.int64),
        "steps": 0,
        "raced_m": 0,
        "damage": 0,
        "mishaps": 0,
    }


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    if memory["random"] == 0:
        memory["random"] = parameters["random"]
        for at in range(TILE_COUNT * COLUMNS):
            memory["weights"][at] = parameters["weights"][at]
    if is_rescued(memory, obs, action):
        if memory["steps"]:  # which ends the episode
            learn(parameters, memory, reward(memory, obs) - MISHAP_COST)
            memory["steps"], memory["mishaps"] = 0, memory["mishaps"] + 1
        return
    if is_time_to_choose(memory):
        find_tiles(memory, obs)
        choose_greedily(memory, memory)
        explore(parameters, memory)
        if memory["steps"]:
            value = column_value(memory, memory, int(memory["turn"]))
            value += column_value(memory, memory, int(memory["pedal"]))
            learn(parameters, memory, reward(memory, obs) + parameters["discount"] * value)
        remember(memory, obs)
    carry_out(memory, obs, action)


def draw(memory: dict) -> float:
    memory["random"] = int(memory["random"]) * MULTIPLIER % MODULUS
    return memory["random"] / MODULUS


def explore(parameters: dict, memory: dict) -> None:
    if draw(memory) < parameters["exploration"]:
        memory["turn"] = int(draw(memory) * BRAKE)
    if draw(memory) < parameters["exploration"]:
        memory["pedal"] = BRAKE + int(draw(memory) * (COLUMNS - BRAKE))


def reward(memory: dict, obs: dict) -> float:
    """Since the last choice."""
    edge = max(abs(obs["trackPos"]) - SAFE_POSITION, 0.0)
    harm = min(DAMAGE_COST * (obs["damage"] - memory["damage"]), MISHAP_COST)
    return obs["distRaced"] - memory["raced_m"] - EDGE_COST * edge - harm


def remember(memory: dict, obs: dict) -> None:
    slot, count = int(memory["steps"]) % TRACE_STEPS, int(memory["tile_count"])
    for at in range(count):
        first = memory["tiles"][at] * COLUMNS
        memory["trace"][slot, 2 * at] = first + int(memory["turn"])
        memory["trace"][slot, 2 * at + 1] = first + int(memory["pedal"])
    memory["trace_sizes"][slot] = 2 * count
    memory["steps"] += 1
    memory["raced_m"], memory["damage"] = obs["distRaced"], obs["damage"]


def learn(parameters: dict, memory: dict, target: float) -> None:
    """Moves the last choice's value towards `target`, and those of earlier ones by less."""
    weights, trace, sizes = memory["weights"], memory["trace"], memory["trace_sizes"]
    last, error = int(memory["steps"]) - 1, target
    for at in range(sizes[last % TRACE_STEPS]):
        error -= weights[trace[last % TRACE_STEPS, at]]
    fading = parameters["discount"] * parameters["trace_decay"]
    # Traces add up where tiles repeat, to 1 / (1 - fading), so the step is that much smaller.
    change = parameters["step_size"] * (1 - fading) * error / trace.shape[1]
    share = 1.0
    for age in range(min(last + 1, TRACE_STEPS)):
        slot = (last - age) % TRACE_STEPS
        for at in range(sizes[slot]):
            weights[trace[slot, at]] += change * share
        share *= fading
        if share < LEAST_TRACE:
            break


class Controller:
    """Declares nothing, so it has the usual range finders."""
