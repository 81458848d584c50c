"""What the drivers of the WCCI 2008 competition share. They see no further than that year's car
and steer as it did, so the same parameters suit both presets.

Steer +1 is full left. Speeds are km/h, and there are 50 ticks to a second.
"""

RANGE_M = 100.0
LOCK_DEG = 45.0
AHEAD = 9  # the range finder; those before it point left, by 10 degrees each
SHIFT_REST_TICKS = 20


def first_memory(info: dict) -> dict:
    lock_deg = LOCK_DEG if info["rules"]["preset"] == "2008" else 21
    return {"steer_scale": LOCK_DEG / lock_deg, "shift_rest": 0}


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def steer(memory: dict, action: dict, share_of_45_degrees: float) -> None:
    action["steer"] = clamp(share_of_45_degrees * memory["steer_scale"], -1.0, 1.0)


def shift(memory: dict, obs: dict, action: dict, down_rpm: float, up_rpm: float) -> None:
    """By the engine's speed, with a rest after each change so that it does not hunt."""
    gear = max(obs["gear"], 1.0)
    if memory["shift_rest"] > 0:
        memory["shift_rest"] -= 1
    elif obs["rpm"] > up_rpm and gear < 6:
        gear, memory["shift_rest"] = gear + 1, SHIFT_REST_TICKS
    elif obs["rpm"] < down_rpm and gear > 1:
        gear, memory["shift_rest"] = gear - 1, SHIFT_REST_TICKS
    action["gear"] = gear


def longest_ray(obs: dict) -> tuple[int, float]:
    """How many range finders it is to the left, and its length. Of equals, the straightest."""
    track = obs["track"]
    left, length_m = 0, track[AHEAD]
    for step in range(1, AHEAD + 1):
        if length_m >= RANGE_M:
            break
        if track[AHEAD - step] > length_m:
            left, length_m = step, track[AHEAD - step]
        if track[AHEAD + step] > length_m:
            left, length_m = -step, track[AHEAD + step]
    return left, min(length_m, RANGE_M)
