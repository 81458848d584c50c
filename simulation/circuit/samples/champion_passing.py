"""Which side to pass each car on, how much room to leave it, and how fast it is safe to close."""

import math

from champion_traffic import (
    BESIDE_M,
    CAR_LENGTH_M,
    CAR_WIDTH_M,
    DRIFT,
    FIELDS,
    GAP,
    HIGH,
    LOW,
    PACE,
    RANGE,
    SECTORS,
    SIDE,
    offset_at,
)

EDGE_M = 1.2  # the nearest that it lets others push it to the edge
UNBOUNDED = 1000.0
CREEP_SPEED = 3.0  # at which it can still steer round a car that has stopped


def corridor(parameters: dict, memory: dict, wanted_m: float) -> tuple[float, float, float]:
    """The offsets to keep between, and the most speed. Nearer cars have the first say."""
    cars, speed, offset = memory["cars"], memory["forward"], memory["offset"]
    edge_m = max(memory["half_width"] - EDGE_M, 0.0)
    low, high, most_speed = -UNBOUNDED, UNBOUNDED, UNBOUNDED
    if memory["hidden"][1] > -BESIDE_M:
        if memory["hidden"][0] > offset:
            high = memory["hidden"][0] - parameters["clearance"]
        else:
            low = memory["hidden"][0] + parameters["clearance"]

    at = nearest_waiting(cars) if memory["has_company"] else -1
    while at >= 0:
        gap_m, cars[at + GAP] = cars[at + GAP], UNBOUNDED
        if is_a_concern(parameters, speed, gap_m, cars[at + PACE]):
            there, blur_m = offset_at(cars, at), min((cars[at + HIGH] - cars[at + LOW]) / 4, 0.5)
            left_m, right_m = min(high, edge_m) - there, there - max(low, -edge_m)
            side = 1.0 if offset > there else -1.0
            if gap_m > BESIDE_M:
                side = passing_side(
                    parameters, memory, at, gap_m, wanted_m, left_m - blur_m, right_m - blur_m
                )
            cars[at + SIDE] = side
            coming_m = max(side * cars[at + DRIFT], 0.0) * parameters["anticipation_s"]
            clearance = parameters["clearance"] + blur_m + coming_m
            if side > 0:
                low = max(low, min(there + clearance, high + 1))
            elif side < 0:
                high = min(high, max(there - clearance, low - 1))
            room_m = (left_m if side > 0 else right_m) - coming_m
            most_speed = min(most_speed, safe_speed(parameters, memory, at, gap_m, blur_m, room_m))
        at = nearest_waiting(cars)

    low, high = min(low, edge_m), max(high, -edge_m)
    if low > high:
        low = high = (low + high) / 2
    return low, high, most_speed


def nearest_waiting(cars: list) -> int:
    """The row of the nearest car that has not had its say, or -1."""
    nearest, least_m = -1, UNBOUNDED
    for at in range(0, SECTORS * FIELDS, FIELDS):
        if cars[at + RANGE] > 0 and abs(cars[at + GAP]) < least_m:
            nearest, least_m = at, abs(cars[at + GAP])
    return nearest


def reach_s(speed: float, gap_m: float, pace: float) -> float:
    """Until it draws alongside a car ahead."""
    return (gap_m - BESIDE_M) / max(speed - pace, 0.1)


def is_a_concern(parameters: dict, speed: float, gap_m: float, pace: float) -> bool:
    if gap_m < 0:
        return -gap_m < BESIDE_M + max(pace - speed, 0.0) * parameters["yielding_s"]
    return gap_m < BESIDE_M + 0.2 * speed or reach_s(speed, gap_m, pace) < parameters["notice_s"]


def passing_side(
    parameters: dict,
    memory: dict,
    at: int,
    gap_m: float,
    wanted_m: float,
    left_m: float,
    right_m: float,
) -> float:
    """1 for its left, -1 for its right, or 0 to follow, given the room on either side of it."""
    cars, offset = memory["cars"], memory["offset"]
    there, needed_m = offset_at(cars, at), parameters["squeeze"] + 0.3
    leaning = offset - there + 0.3 * (wanted_m - there) + 0.7 * cars[at + SIDE]
    if left_m > needed_m and (leaning > 0 or right_m <= needed_m):
        side = 1.0
    else:
        side = -1.0 if right_m > needed_m else 0.0
    must_cross = side * (there - offset) > CAR_WIDTH_M
    return 0.0 if must_cross and reach_s(memory["forward"], gap_m, cars[at + PACE]) < 1 else side


def safe_speed(
    parameters: dict, memory: dict, at: int, gap_m: float, blur_m: float, room_m: float
) -> float:
    """No limit if it will be clear of that car by the time that it gets there."""
    cars, speed = memory["cars"], memory["forward"]
    side, pace = cars[at + SIDE], cars[at + PACE]
    if gap_m < CAR_LENGTH_M - 1:
        is_squeezed = gap_m > 0.5 and room_m < parameters["squeeze"]
        return max(speed - 1.5, CREEP_SPEED) if is_squeezed else UNBOUNDED
    lacking_m = CAR_WIDTH_M + 0.3 + blur_m - side * (memory["offset"] - offset_at(cars, at))
    sidestep_m = max(reach_s(speed, gap_m, pace) - 0.4, 0.0) * parameters["sidestep"]
    if side and lacking_m < sidestep_m and room_m > parameters["squeeze"]:
        return UNBOUNDED
    spare_m = gap_m - CAR_LENGTH_M - 1 - parameters["headway_s"] * speed
    braking = parameters["closing"] * memory["grip"]
    faster = math.sqrt(2 * braking * spare_m + 9) - 3 if spare_m > 0 else 2 * spare_m
    return max(pace + faster, CREEP_SPEED if side and gap_m > CAR_LENGTH_M else 0.0)
