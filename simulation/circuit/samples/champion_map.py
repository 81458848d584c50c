"""The track as the car has found it: a node every few metres along the centreline.

The centreline turns by what the car turns, plus the change in `angle`. That needs no range finder,
so noise touches only the width.
"""

import math

from champion_car import clip, wrapped

# The field of `obs` that is `distFromStart`, or `distFromStartLine` in 2008. Compiled code cannot
# choose between two names.
FROM_LINE = 3
NODE_SPACING_M = 4.0
MAX_NODES = 6000  # a longer track has them further apart
_BY_NODE = ("bends", "trusts", "half_widths", "grips", "banks", "grades")


def map_memory() -> dict:
    unknown = "length nodes spacing progress from_line raced angle heading node_heading node_doubt"
    return {
        **dict.fromkeys([*unknown.split(), "passed", "offset", "width_readings"], 0.0),
        "half_width": 5.0,
        **{name: [0.0] * MAX_NODES for name in _BY_NODE},
    }


def measure_width(memory: dict, obs: dict) -> None:
    track = obs["track"]
    if track[0] > 0 and abs(obs["angle"]) < 0.35:
        memory["width_readings"] += 1
        gain = max(1 / memory["width_readings"], 0.02 if memory["is_noisy"] else 0.5)
        half_width = (track[0] + track[18]) * math.cos(obs["angle"]) / 2
        memory["half_width"] += (half_width - memory["half_width"]) * gain
    memory["offset"] = obs["trackPos"] * memory["half_width"]


def survey(memory: dict, obs: dict) -> None:
    """Follow the car along the track, and note each node that it passes. The map begins at the
    start line, whose crossing gives the length."""
    moved_m = obs[FROM_LINE] - memory["from_line"]
    turned = memory["turned"] + wrapped(obs["angle"] - memory["angle"], math.tau)
    raced_m = obs["distRaced"] - memory["raced"]
    memory["from_line"], memory["angle"] = obs[FROM_LINE], obs["angle"]
    memory["raced"] = obs["distRaced"]
    if memory["nodes"] == 0:
        if moved_m < -30:
            memory["length"] = length_m = raced_m - moved_m
            memory["nodes"] = min(int(length_m / NODE_SPACING_M), MAX_NODES)
            memory["spacing"] = length_m / memory["nodes"]
            memory["progress"] = obs[FROM_LINE] / memory["spacing"]
        return

    moved = wrapped(moved_m, memory["length"]) / memory["spacing"]
    memory["progress"] += moved
    memory["heading"] += turned
    memory["node_doubt"] += memory["yaw_doubt"] + 1e-5
    for _ in range(int(memory["passed"]), math.floor(memory["progress"] + 0.5)):
        beyond = memory["progress"] - memory["passed"] - 0.5
        heading = memory["heading"] - turned * beyond / max(moved, beyond, 1e-9)
        note_node(memory, obs, (heading - memory["node_heading"]) / memory["spacing"])
        memory["node_heading"], memory["node_doubt"] = heading, 0.0
        memory["passed"] += 1


def note_node(memory: dict, obs: dict, bend: float) -> None:
    node = int(memory["passed"]) % int(memory["nodes"])
    is_new = memory["passed"] < memory["nodes"]
    sharpest = 0.9 / memory["half_width"]
    trust = 1 / (memory["node_doubt"] + 1e-4)
    memory["trusts"][node] += trust
    error = clip(bend, -sharpest, sharpest) - memory["bends"][node]
    memory["bends"][node] += error * trust / memory["trusts"][node]

    is_on_the_road = abs(memory["offset"]) < memory["half_width"] - 0.8 and abs(obs["angle"]) < 0.5
    share = 1.0 if is_new else 0.5 if is_on_the_road else 0.0
    memory["half_widths"][node] += (memory["half_width"] - memory["half_widths"][node]) * share
    memory["grips"][node] += (memory["grip"] - memory["grips"][node]) * share
    if not is_on_the_road:
        return  # a verge's drag feels like a slope
    memory["banks"][node] += (memory["bank"] - memory["banks"][node]) * share
    memory["grades"][node] += (memory["grade"] - memory["grades"][node]) * share


def is_mapped(memory: dict) -> bool:
    return memory["passed"] > memory["nodes"] > 0


def read_map(memory: dict, values: list, ahead_m: float) -> float:
    """Between the two nodes round a place so far ahead of the car."""
    nodes = int(memory["nodes"])
    place = memory["progress"] + ahead_m / memory["spacing"] + nodes
    node = int(place)
    first = values[node % nodes]
    return first + (values[(node + 1) % nodes] - first) * (place - node)
