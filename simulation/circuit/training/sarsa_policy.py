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
    find_tiles,
    is_rescued,
    is_time_to_choose,
    memory_for_tiles,
)

# After the driver's weights, each tile has one that counts for all choices. It changes no choice,
# but without it the values of those that are seldom made would fall behind the others'.
SHARED = TILE_COUNT * COLUMNS
WEIGHT_COUNT = SHARED + TILE_COUNT
PARAMETERS = {
    "random": 1,
    "step_size": 0,
    "exploration": 0,
    "discount": 0,
    "trace_decay": 0,
    "weights": np.zeros(WEIGHT_COUNT),
}
TRACE_STEPS, LEAST_TRACE = 32, 0.02
MISHAP_COST = 100.0  # in metres, like all rewards
COST_PER_KM_H = 1.5  # of a mishap, for the crash that may follow it
DAMAGE_COST = 0.05
SAFE_POSITION, EDGE_COST = 0.7, 10.0
MODULUS, MULTIPLIER = 2**31 - 1, 48_271  # Park and Miller's, whose products a float holds exactly


def begin(info: dict) -> dict:
    return memory_for_tiles(info) | {
        "weights": np.zeros(WEIGHT_COUNT),
        "random": 0,
        # The weights that the episode's last choices used, as a ring.
        "trace": np.zeros((TRACE_STEPS, 3 * VIEWS * TILINGS), np.int64),
        "trace_sizes": np.zeros(TRACE_STEPS, np.int64),
        "steps": 0,
        "raced_m": 0,
        "damage": 0,
        "mishaps": 0,
    }


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    if memory["random"] == 0:
        memory["random"] = parameters["random"]
        for at in range(WEIGHT_COUNT):
            memory["weights"][at] = parameters["weights"][at]
    if is_rescued(memory, obs, action):
        if memory["steps"]:  # which ends the episode
            cost = MISHAP_COST + COST_PER_KM_H * abs(obs["speedX"])
            learn(parameters, memory, reward(memory, obs) - cost)
            memory["steps"], memory["mishaps"] = 0, memory["mishaps"] + 1
        return
    if is_time_to_choose(memory):
        find_tiles(memory, obs)
        choose_greedily(memory, memory)
        explore(parameters, memory)
        note_choice(memory)
        if memory["steps"]:
            to_come = parameters["discount"] * value_of(memory, int(memory["steps"]))
            learn(parameters, memory, reward(memory, obs) + to_come)
        memory["steps"] += 1
        memory["raced_m"], memory["damage"] = obs["distRaced"], obs["damage"]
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


def note_choice(memory: dict) -> None:
    slot, count = int(memory["steps"]) % TRACE_STEPS, int(memory["tile_count"])
    for at in range(count):
        tile = memory["tiles"][at]
        memory["trace"][slot, 3 * at] = tile * COLUMNS + int(memory["turn"])
        memory["trace"][slot, 3 * at + 1] = tile * COLUMNS + int(memory["pedal"])
        memory["trace"][slot, 3 * at + 2] = SHARED + tile
    memory["trace_sizes"][slot] = 3 * count


def value_of(memory: dict, step: int) -> float:
    """Of the choice that was made then."""
    slot, total = step % TRACE_STEPS, 0.0
    for at in range(memory["trace_sizes"][slot]):
        total += memory["weights"][memory["trace"][slot, at]]
    return total


def learn(parameters: dict, memory: dict, target: float) -> None:
    """Moves the last step's value towards `target`, and those of earlier ones by less."""
    weights, trace, sizes = memory["weights"], memory["trace"], memory["trace_sizes"]
    last = int(memory["steps"]) - 1
    error = target - value_of(memory, last)
    fading = parameters["discount"] * parameters["trace_decay"]
    # Traces add up where tiles repeat, to 1 / (1 - fading), so the step is that much smaller.
    change = parameters["step_size"] * (1 - fading) * error / trace.shape[1]
    share = 1.0
    for age in range(min(last + 1, TRACE_STEPS - 1)):
        slot = (last - age) % TRACE_STEPS
        for at in range(sizes[slot]):
            weights[trace[slot, at]] += change * share
        share *= fading
        if share < LEAST_TRACE:
            break


class Controller:
    """Declares nothing, so it has the usual range finders."""
