"""What the driver `td` shares with its trainer: the tiles that a state lies in, the choice that
their weights value most, and what a choice does.

A choice is a column for the wheel and one for the pedals. Its value is the sum of both columns
over the state's tiles.
"""

import math

from driving import AHEAD, RANGE_M, clamp, longest_ray, shift, steer
from recovery import memory_for_recovery, recovers

DECISION_TICKS = 5
TURNS = (-1.0, -0.4, 0.0, 0.4, 1.0)  # to the left, as shares of what the tyres can take
BRAKE, COAST, ACCELERATE = 5, 6, 7
COLUMNS = 8
# Each view is a cube of three features, cut into tiles several times over, with offsets.
VIEWS, TILINGS, SIDE = 5, 3, 5
TILE_COUNT = VIEWS * TILINGS * SIDE**3
TRAFFIC_M = 40.0
WHEEL_RADIUS_M = 0.3276


def memory_for_tiles(info: dict) -> dict:
    choice = {"turn": 2, "pedal": COAST, "side": 1, "held_ticks": 0}
    return memory_for_recovery(info) | choice | {"tiles": [0] * (VIEWS * TILINGS), "tile_count": 0}


def is_rescued(memory: dict, obs: dict, action: dict) -> bool:
    """Changes gear too. What was learned holds only on the road, going forwards."""
    shift(memory, obs, action, 4800.0, 8800.0)
    if not recovers(memory, obs, action):
        return False
    memory["held_ticks"] = 0
    return True


def is_time_to_choose(memory: dict) -> bool:
    is_due = memory["held_ticks"] == 0
    memory["held_ticks"] = (memory["held_ticks"] + 1) % DECISION_TICKS
    return is_due


def find_tiles(memory: dict, obs: dict) -> None:
    """Features run from 0 to 1, and are mirrored so that the road always opens to the left."""
    bearing, furthest_m = opening(obs)
    side = memory["side"] = 1.0 if bearing >= 0 else -1.0
    bend = math.sqrt(abs(bearing) / 5)
    speed = obs["speedX"] / 240
    ahead = math.sqrt(max(obs["track"][AHEAD], 0.0) / RANGE_M) * 1.4 - 0.4
    position = 0.5 + side * obs["trackPos"] / 2
    angle = 0.5 + side * obs["angle"] / 0.5
    slip = 0.5 + side * obs["speedY"] / (abs(obs["speedX"]) + 20) * 4
    memory["tile_count"] = 0
    add_view(memory, speed, ahead, bend)
    add_view(memory, speed, position, angle)
    add_view(memory, bend, position, furthest_m / RANGE_M)
    add_view(memory, slip, angle, ahead)

    # The last view counts only near another car, so a driver that has met none ignores them.
    cars = obs["opponents"]
    middle, gap_m, right = len(cars) // 2, TRAFFIC_M, 0.0
    for sector in range(-4, 4):
        if cars[middle + sector] < gap_m:
            gap_m, right = cars[middle + sector], sector + 0.5
    if gap_m < TRAFFIC_M:
        add_view(memory, gap_m / TRAFFIC_M, 0.5 - side * right / 7, position)


def opening(obs: dict) -> tuple[float, float]:
    """As `longest_ray`, but drawn towards the longer of its neighbours."""
    left, length_m = longest_ray(obs)
    track = obs["track"]
    more_left_m = min(track[max(AHEAD - left - 1, 0)], RANGE_M)
    more_right_m = min(track[min(AHEAD - left + 1, 2 * AHEAD)], RANGE_M)
    return left + (more_left_m - more_right_m) / max(2 * length_m, 1.0), length_m


def add_view(memory: dict, x: float, y: float, z: float) -> None:
    x, y = clamp(x, 0.0, 1.0) * (SIDE - 1), clamp(y, 0.0, 1.0) * (SIDE - 1)
    z = clamp(z, 0.0, 1.0) * (SIDE - 1)
    first = int(memory["tile_count"])
    for tiling in range(TILINGS):
        offset = (tiling + 0.5) / TILINGS
        cell = (int(x + offset) * SIDE + int(y + 1 - offset)) * SIDE + int(z + 2 * offset % 1)
        memory["tiles"][first + tiling] = (first + tiling) * SIDE**3 + cell
    memory["tile_count"] = first + TILINGS


def column_value(holder: dict, memory: dict, column: int) -> float:
    """`holder` has the weights: the driver's parameters, or the learner's memory."""
    weights, tiles, total = holder["weights"], memory["tiles"], 0.0
    for at in range(int(memory["tile_count"])):
        total += weights[int(tiles[at]) * COLUMNS + column]
    return total


def best_column(holder: dict, memory: dict, first: int, end: int) -> int:
    """Of equals the last, so a driver that knows nothing accelerates."""
    best, most = first, column_value(holder, memory, first)
    for column in range(first + 1, end):
        value = column_value(holder, memory, column)
        if value >= most:
            best, most = column, value
    return best


def choose_greedily(holder: dict, memory: dict) -> None:
    memory["turn"] = best_column(holder, memory, 0, BRAKE)
    memory["pedal"] = best_column(holder, memory, BRAKE, COLUMNS)


def carry_out(memory: dict, obs: dict, action: dict) -> None:
    """The wheel turns less at speed, and the throttle eases when the rear wheels spin."""
    speed, wheels = obs["speedX"], obs["wheelSpinVel"]
    most = min(0.035 + 700 / (speed * speed + 1), 0.46)
    steer(memory, action, memory["side"] * TURNS[int(memory["turn"])] * most)
    spin = (wheels[2] + wheels[3]) / 2 * WHEEL_RADIUS_M * 3.6 - speed
    grip = clamp(1.6 - spin / 6 - abs(obs["speedY"]) / 15, 0.1, 1.0)
    action["accel"] = grip if memory["pedal"] == ACCELERATE or speed < 25 else 0.0
    action["brake"] = 0.45 if memory["pedal"] == BRAKE and speed >= 25 else 0.0
