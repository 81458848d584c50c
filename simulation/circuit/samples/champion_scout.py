"""The first lap, on which only the range finders tell what comes next.

The point where a ray ends lies on just one arc that leaves the centreline here at a tangent. Near
rays give the bend to steer by, far ones the side of the road to take, and the longest the speed.
"""

import math

from champion_car import GRAVITY, TICK_S, braking_terms, clip, corner_speed

ANGLES = (-90, -55, -35, -23, -15, -10, -6, -3.5, -1.5, 0, 1.5, 3.5, 6, 10, 15, 23, 35, 55, 90)
RAY_SINES = tuple(math.sin(math.radians(-angle)) for angle in ANGLES)
RAY_COSINES = tuple(math.cos(math.radians(angle)) for angle in ANGLES)


def scout_memory() -> dict:
    return {
        "rays": [30.0] * len(ANGLES),
        "sight": 30.0,
        "near_bend": 0.0,
        "far_bend": 0.0,
        "lane": 0.0,
    }


def look_ahead_m(parameters: dict, memory: dict) -> float:
    return 6 + parameters["scout_look_s"] * max(memory["forward"], 0.0)


def look(parameters: dict, memory: dict, obs: dict) -> None:
    track, rays = obs["track"], memory["rays"]
    # What it saw a moment ago is still there, though no ray may fall on it now.
    memory["sight"] = max(memory["sight"] - max(memory["forward"], 10.0) * TICK_S * 1.2, 0.0)
    if track[9] < 0:
        return
    smoothing, longest = 0.3 if memory["is_noisy"] else 1.0, 9
    for ray in range(1, 18):
        rays[ray] += (track[ray] - rays[ray]) * smoothing
        if rays[ray] > rays[longest]:
            longest = ray
    sight = rays[longest]
    memory["sight"] = max(memory["sight"], sight * (0.93 if memory["is_noisy"] else 1.0))

    near_m = look_ahead_m(parameters, memory)
    sin, cos = math.sin(-obs["angle"]), math.cos(obs["angle"])
    near_sum = far_sum = 0.0
    near_weight = far_weight = 1e-9
    for ray in range(1, 18):
        if rays[ray] > 0.85 * sight:
            continue  # it could have met either edge
        x = track[ray] * (RAY_COSINES[ray] * cos - RAY_SINES[ray] * sin)
        y = track[ray] * (RAY_SINES[ray] * cos + RAY_COSINES[ray] * sin) + memory["offset"]
        edge = memory["half_width"] if ray < longest else -memory["half_width"]
        squared = x * x + y * y - edge * edge
        if squared > 9:
            bend, reach = 2 * (y - edge) / squared, squared / (near_m * near_m)
            weight = reach * reach / (1 + reach * reach * reach * reach)
            near_sum, near_weight = near_sum + weight * bend, near_weight + weight
            weight = squared * squared
            far_sum, far_weight = far_sum + weight * bend, far_weight + weight
    smoothing = 0.2 if memory["is_noisy"] else 0.5
    if near_weight > 1e-6:
        memory["near_bend"] += (near_sum / near_weight - memory["near_bend"]) * smoothing
        memory["far_bend"] += (far_sum / far_weight - memory["far_bend"]) * smoothing


def scout(parameters: dict, memory: dict) -> tuple[float, float]:
    """The offset to make for, and the speed. It goes wide at the first hint of a bend, and inside
    as the bend grows."""
    room, far_bend = max(memory["half_width"] - parameters["scout_margin"], 0.0), memory["far_bend"]
    inside = far_bend * parameters["scout_inside"] + memory["near_bend"] * parameters["scout_apex"]
    wide = clip(far_bend * 2000, -1.0, 1.0) * parameters["scout_wide"]
    lane = room * clip(inside - wide, -1.0, 1.0)
    memory["lane"] += (lane - memory["lane"]) * parameters["scout_lane_gain"]

    in_bend = corner_speed(parameters, memory["near_bend"], memory["grip"], memory["bank"])
    return memory["lane"], min(
        in_bend * parameters["scout_cornering"], sight_speed(parameters, memory)
    )


def sight_speed(parameters: dict, memory: dict) -> float:
    """From which it can brake for the tightest bend that may lie just out of sight."""
    grip, blind = memory["grip"], parameters["scout_blind_speed"]
    slow, by_speed = braking_terms(
        grip, parameters["scout_braking"], parameters["scout_fast_braking"]
    )
    slow = max(slow + GRAVITY * min(memory["grade"], 0.0), 2.0)
    # Where the rays reach their limit on a wide road, it counts on braking with all that it has.
    is_open = clip((memory["sight"] / memory["range_m"] - 0.88) / 0.07, 0.0, 1.0)
    sight_m = memory["sight"] + is_open * 10 * clip(memory["half_width"] - 7, 0.0, 6.0)
    growth = math.exp(2 * by_speed * max(sight_m - 15, 0.0))
    return math.sqrt(((slow + by_speed * blind * blind * grip) * growth - slow) / by_speed)
