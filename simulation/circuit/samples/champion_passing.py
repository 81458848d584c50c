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

EDGE_M = 1.2  # the nearest that it lets others push it to the edge
UNBOUNDED = 1000.0
SPEED_GAIN = 5.0
CREEP_SPEED = 3.0  # at which it can still steer round a car that has stopped


def corridor(parameters: dict, memory: dict, wanted_m: float) -> tuple[float, float, float]:
    """The offsets to keep between, and the most acceleration. Nearer cars have the first say."""
    cars, speed, offset = memory["cars"], memory["forward"], memory["offset"]
    edge_m = max(memory["half_width"] - EDGE_M, 0.0)
    low, high, most = -UNBOUNDED, UNBOUNDED, UNBOUNDED
    if memory["hidden"][1] > -BESIDE_M:
        if memory["hidden"][0] > offset:
            high = memory["hidden"][0] - parameters["clearance"]
        else:
            low = memory["hidden"][0] + parameters["clearance"]

    at = nearest_waiting(cars) if memory["has_company"] else -1
    while at >= 0:
        gap_m, cars[at + GAP] = cars[at + GAP], UNBOUNDED
        reach_s = time_to_meet_s(cars, at, gap_m, speed)
        is_close = -BESIDE_M < gap_m < BESIDE_M + 0.2 * speed
        if is_close or reach_s < (
            parameters["notice_s"] if gap_m > 0 else parameters["yielding_s"]
        ):
            there = offset_at(cars, at)
            to_left_m, to_right_m = sweep_m(parameters, cars, at, speed, reach_s)
            left_m = min(high, edge_m) - there - to_left_m
            right_m = there - to_right_m - max(low, -edge_m)
            side = 1.0 if offset > there else -1.0
            # With little time left, it does not cross behind a car that it is already clear of.
            if gap_m > BESIDE_M and (abs(offset - there) < CAR_WIDTH_M or reach_s > 1):
                held_m = parameters["resolve"] * cars[at + SIDE]
                leaning_m = offset - there + 0.3 * (wanted_m - there) + held_m
                side = passing_side(
                    parameters, leaning_m, left_m + held_m / 3, right_m - held_m / 3
                )
            cars[at + SIDE] = side
            if side > 0:
                low = max(low, min(there + to_left_m + parameters["clearance"], high + 1))
            else:
                high = min(high, max(there - to_right_m - parameters["clearance"], low - 1))

            apart_m = offset - there - to_left_m if offset > there else there - to_right_m - offset
            fits = (left_m if side > 0 else right_m) > parameters["squeeze"]
            if fits and side * (offset - there) > -1:
                apart_m += max(reach_s - 0.4, 0.0) * parameters["sidestep"]
            if gap_m < CAR_LENGTH_M - 1:
                if gap_m > 0.5 and not fits and speed > CREEP_SPEED:
                    most = min(most, -parameters["backing_out"])
            elif apart_m < CAR_WIDTH_M + 0.3 or not fits:
                most = min(most, following(parameters, memory, at, gap_m, fits))
        at = nearest_waiting(cars)

    low, high = min(low, edge_m), max(high, -edge_m)
    if low > high:
        low = high = (low + high) / 2
    return low, high, most


def nearest_waiting(cars: list) -> int:
    """The row of the nearest car that has not had its say, or -1."""
    nearest, least_m = -1, UNBOUNDED
    for at in range(0, SECTORS * FIELDS, FIELDS):
        if cars[at + RANGE] > 0 and abs(cars[at + GAP]) < least_m:
            nearest, least_m = at, abs(cars[at + GAP])
    return nearest


def time_to_meet_s(cars: list, at: int, gap_m: float, speed: float) -> float:
    """Until the two are side by side, if a car ahead goes on braking as it does."""
    apart_m = max(abs(gap_m) - BESIDE_M, 0.0)
    if gap_m < 0:
        return apart_m / max(cars[at + PACE] - speed, 0.1)
    closing, slowing = speed - cars[at + PACE], max(cars[at + SLOWING], 0.0)
    return 2 * apart_m / max(closing + math.sqrt(closing * closing + 2 * slowing * apart_m), 0.2)


def sweep_m(
    parameters: dict, cars: list, at: int, speed: float, reach_s: float
) -> tuple[float, float]:
    """How far beyond its own width a car may reach, to its left and to its right."""
    doubt_m = min((cars[at + HIGH] - cars[at + LOW]) / 4, 0.5)
    doubt_m += min(abs(speed - cars[at + PACE]), 30.0) * parameters["wariness_s"]
    ahead_s = parameters["anticipation_s"] + min(reach_s, 0.5) * parameters["foresight_s"]
    drift_m = cars[at + DRIFT] * ahead_s
    return doubt_m + max(drift_m, 0.0), doubt_m + max(-drift_m, 0.0)


def passing_side(parameters: dict, leaning_m: float, left_m: float, right_m: float) -> float:
    """1 for a car's left or -1 for its right: the only one with room, or else the nearer."""
    fits_left, fits_right = left_m > parameters["squeeze"], right_m > parameters["squeeze"]
    goes_left = leaning_m > 0 if fits_left == fits_right else fits_left
    return 1.0 if goes_left else -1.0


def following(parameters: dict, memory: dict, at: int, gap_m: float, can_pass: bool) -> float:
    """The acceleration that keeps it behind a car."""
    cars, speed = memory["cars"], memory["forward"]
    spare_m = gap_m - CAR_LENGTH_M - 1 - parameters["headway_s"] * speed
    braking = parameters["closing"] * memory["grip"]
    faster = math.sqrt(2 * braking * spare_m + 9) - 3 if spare_m > 0 else 2 * spare_m
    creeping = CREEP_SPEED if can_pass and gap_m > CAR_LENGTH_M else 0.0
    safe = max(cars[at + PACE] + faster, creeping)
    return SPEED_GAIN * (safe - speed) - max(cars[at + SLOWING], 0.0)
