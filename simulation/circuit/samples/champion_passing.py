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
    SLOWING,
    offset_at,
)

UNBOUNDED = 1000.0
CROSSING_SPEED = 3.5  # to the other side of a car ahead
SPEED_GAIN = 5.0
CREEP_SPEED = 3.0  # at which it can still steer round a car that has stopped


def corridor(parameters: dict, memory: dict, wanted_m: float) -> tuple[float, float, float]:
    """The offsets to keep between, and the most acceleration. Nearer cars have the first say."""
    cars, speed, offset = memory["cars"], memory["forward"], memory["offset"]
    edge_m = max(memory["half_width"] - parameters["pushed_margin"], 0.0)
    low, high, most = -UNBOUNDED, UNBOUNDED, UNBOUNDED
    if memory["hidden_s"] > 0:
        if memory["hidden_offset"] > offset:
            high = memory["hidden_offset"] - parameters["clearance"]
        else:
            low = memory["hidden_offset"] + parameters["clearance"]

    at = nearest_waiting(cars) if memory["has_company"] else -1
    while at >= 0:
        gap_m, cars[at + GAP] = cars[at + GAP], UNBOUNDED
        meet_s = time_to_meet_s(cars, at, gap_m, speed)
        notice_s = parameters["notice_s"] if gap_m > 0 else parameters["yielding_s"]
        if meet_s <= notice_s or 0 < gap_m < BESIDE_M + 0.2 * speed:
            there = offset_at(cars, at)
            to_left_m, to_right_m = sweep_m(parameters, cars, at, speed, meet_s)
            left_m = min(high, edge_m) - there - to_left_m
            right_m = there - to_right_m - max(low, -edge_m)
            side = 1.0 if offset > there else -1.0
            across_m = abs(offset - there)
            can_cross = across_m + CAR_WIDTH_M < CROSSING_SPEED * (meet_s - 0.3)
            if gap_m > BESIDE_M and (can_cross or (across_m < 1 and not cars[at + SIDE])):
                leaning_m = offset - there + 0.3 * (wanted_m - there)
                side = passing_side(parameters, cars[at + SIDE], leaning_m, left_m, right_m)
            elif gap_m > BESIDE_M and across_m < 1:
                side = cars[at + SIDE]
            cars[at + SIDE] = side
            if side > 0:
                low = max(low, min(there + to_left_m + parameters["clearance"], high + 1))
            else:
                high = min(high, max(there - to_right_m - parameters["clearance"], low - 1))

            fits = (left_m if side > 0 else right_m) > parameters["squeeze"]
            apart_m = offset - there - to_left_m if offset > there else there - to_right_m - offset
            if fits and side * (offset - there) > -1:
                apart_m += max(meet_s - 0.4, 0.0) * parameters["sidestep"]
            if not fits or apart_m < CAR_WIDTH_M + 0.3:
                most = min(most, holding_back(parameters, memory, at, gap_m, fits))
        at = nearest_waiting(cars)

    low, high = min(low, edge_m), max(high, -edge_m)
    if low > high:
        low = high = (low + high) / 2
    return low, high, most


def nearest_waiting(cars: list) -> int:
    """The row of the nearest car that has not had its say, or -1. One behind counts as nearer than
    it is, since braking is no way to avoid it."""
    nearest, least_m = -1, UNBOUNDED
    for at in range(0, SECTORS * FIELDS, FIELDS):
        apart_m = max(cars[at + GAP], -0.3 * cars[at + GAP])
        if cars[at + RANGE] > 0 and apart_m < least_m:
            nearest, least_m = at, apart_m
    return nearest


def time_to_meet_s(cars: list, at: int, gap_m: float, speed: float) -> float:
    """Until the two are side by side, if a car ahead goes on braking as it does."""
    apart_m = max(abs(gap_m) - BESIDE_M, 0.0)
    if gap_m < 0:
        return apart_m / max(cars[at + PACE] - speed, 0.1)
    closing, slowing = speed - cars[at + PACE], max(cars[at + SLOWING], 0.0)
    return 2 * apart_m / max(closing + math.sqrt(closing * closing + 2 * slowing * apart_m), 0.2)


def sweep_m(
    parameters: dict, cars: list, at: int, speed: float, meet_s: float
) -> tuple[float, float]:
    """How far beyond its own width a car may reach, to its left and to its right."""
    doubt_m = min((cars[at + HIGH] - cars[at + LOW]) / 4, parameters["most_doubt"])
    doubt_m += min(abs(speed - cars[at + PACE]), 30.0) * parameters["wariness_s"]
    ahead_s = parameters["anticipation_s"] + min(meet_s, 0.5) * parameters["foresight_s"]
    drift_m = cars[at + DRIFT] * ahead_s
    return doubt_m + max(drift_m, 0.0), doubt_m + max(-drift_m, 0.0)


def passing_side(
    parameters: dict, last_side: float, leaning_m: float, left_m: float, right_m: float
) -> float:
    """1 for a car's left or -1 for its right: the only one with room, or else the nearer."""
    held_m = parameters["resolve"] * last_side
    fits_left = left_m + held_m / 3 > parameters["squeeze"]
    fits_right = right_m - held_m / 3 > parameters["squeeze"]
    goes_left = leaning_m + held_m > 0 if fits_left == fits_right else fits_left
    return 1.0 if goes_left else -1.0


def holding_back(parameters: dict, memory: dict, at: int, gap_m: float, fits: bool) -> float:
    """The acceleration that keeps it behind a car, or drops it back from one that squeezes it."""
    cars, speed = memory["cars"], memory["forward"]
    if gap_m < CAR_LENGTH_M - 1:
        backs_out = gap_m > 0.5 and not fits and speed > CREEP_SPEED
        return -parameters["backing_out"] if backs_out else UNBOUNDED
    spare_m = gap_m - CAR_LENGTH_M - 1 - parameters["headway_s"] * speed
    braking = parameters["closing"] * memory["grip"]
    faster = math.sqrt(2 * braking * spare_m + 9) - 3 if spare_m > 0 else 2 * spare_m
    creeping = CREEP_SPEED if fits and gap_m > CAR_LENGTH_M else 0.0
    safe = max(cars[at + PACE] + faster, creeping)
    return SPEED_GAIN * (safe - speed) - max(cars[at + SLOWING], 0.0)
