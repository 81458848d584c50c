"""Gets the car back on the road and facing forward, by reversing if it must."""

import math

from champion_car import clip, wrapped

STUCK_TICKS, REVERSE_TICKS = 50, 130
REVERSE_SPEED = 5.0


def recovery_memory() -> dict:
    return {"slow_ticks": 0.0, "reverse_ticks": 0.0}


def is_lost(memory: dict, obs: dict) -> bool:
    is_off = abs(memory["offset"]) > memory["half_width"] + 0.5
    return is_off or abs(obs["angle"]) > 1.1 or memory["forward"] < -0.5


def turn_needed(memory: dict, obs: dict) -> float:
    """To point along the road and toward its middle, at a shallower angle when fast."""
    most = clip(8 / max(memory["forward"], 1.0), 0.12, 0.6)
    return wrapped(obs["angle"] - clip(memory["offset"] / 10, -most, most), math.tau)


def way_back(memory: dict, obs: dict) -> tuple[float, float]:
    """A curvature and a speed."""
    turn = turn_needed(memory, obs)
    curvature = 3 * turn / max(memory["forward"], 4.0)
    return curvature, 18.0 if abs(turn) < 0.4 else 6.0


def must_reverse(memory: dict, obs: dict) -> bool:
    is_slow = abs(memory["forward"]) < 0.8 and obs["curLapTime"] > 0
    memory["slow_ticks"] = memory["slow_ticks"] + 1 if is_slow else 0.0
    if memory["reverse_ticks"] > 0:
        memory["reverse_ticks"] -= 1
        is_lined_up = abs(turn_needed(memory, obs)) < 0.3
        is_half_done = memory["reverse_ticks"] < REVERSE_TICKS / 2
        if (is_lined_up and is_half_done) or memory["slow_ticks"] > STUCK_TICKS:
            memory["reverse_ticks"] = memory["slow_ticks"] = 0.0
    elif memory["slow_ticks"] > STUCK_TICKS * (1 if is_lost(memory, obs) else 2):
        memory["reverse_ticks"], memory["slow_ticks"] = REVERSE_TICKS, 0.0
    return memory["reverse_ticks"] > 0


def reversing(memory: dict, obs: dict) -> tuple[float, float]:
    """The steering angle and the throttle."""
    spinning = memory["forward"] - (memory["spins"][2] + memory["spins"][3]) * 0.164
    accel = min((memory["forward"] + REVERSE_SPEED) / 2, 0.8 - spinning / 3)
    return -1.5 * turn_needed(memory, obs), clip(accel, 0.0, 0.6)
