"""Other cars: where they are, which side to pass them on, and how fast it is safe to close.

A sector gives a range but only a rough bearing. So each car is followed from tick to tick with the
span of offsets that all its sectors so far allow, and with a speed from its changing range.
"""

import math

from champion_car import TICK_S, clip
from champion_map import is_mapped, read_map

SECTORS, SECTOR_RAD = 36, math.radians(10)
CAR_LENGTH_M, CAR_WIDTH_M = 4.52, 1.94
BESIDE_M = CAR_LENGTH_M + 1.5
SWERVE_SPEED = 2.0  # across the road, that other cars are taken to be capable of
EDGE_M = 1.1
# A followed car is a row of these, by sector. A range of 0 means that there is none.
RANGE, PACE, LOW, HIGH, SIDE, AGE, GAP, FIELDS = 0, 1, 2, 3, 4, 5, 6, 7


def traffic_memory(info: dict) -> dict:
    return {
        "watch_m": 90.0 if info["rules"]["preset"] == "2008" else 150.0,
        "has_company": 0.0,
        "cars": [0.0] * (SECTORS * FIELDS),
        "last_cars": [0.0] * (SECTORS * FIELDS),
        # For a car that has slipped out of sight behind: its offset, gap and speed.
        "hidden": [0.0, -100.0, 0.0],
    }


def bend_toward(memory: dict, ahead_m: float) -> float:
    """Of the arc that meets the centreline so far ahead."""
    if is_mapped(memory):
        bends = memory["bends"]
        near, middle = read_map(memory, bends, ahead_m / 6), read_map(memory, bends, ahead_m / 2)
        return (5 * near + 3 * middle + read_map(memory, bends, ahead_m * 5 / 6)) / 9
    share = clip((ahead_m - 20) / 40, 0.0, 1.0)
    return memory["near_bend"] + (memory["far_bend"] - memory["near_bend"]) * share


def offset_of(memory: dict, range_m: float, bearing: float, bend: float) -> float:
    """Of the point at a bearing from the track's direction."""
    x, y = range_m * math.cos(bearing), range_m * math.sin(bearing) + memory["offset"]
    inward = 1 - bend * y
    return (2 * y - bend * (x * x + y * y)) / (1 + math.sqrt(bend * bend * x * x + inward * inward))


def watch(memory: dict, obs: dict) -> bool:
    """False if no car is near."""
    readings, cars, last_cars = obs["opponents"], memory["cars"], memory["last_cars"]
    memory["hidden"][1] += (memory["hidden"][2] - memory["forward"]) * TICK_S
    had_company = memory["has_company"] > 0
    memory["has_company"] = 0.0
    unseen = (SECTORS - len(readings)) // 2  # the 2008 car sees only ahead
    for reading in range(len(readings)):
        sector = reading + unseen
        if readings[reading] < (memory["watch_m"] if 11 < sector < 24 else 20.0):
            if not memory["has_company"]:
                memory["has_company"] = 1.0
                for at in range(SECTORS * FIELDS):
                    last_cars[at], cars[at] = cars[at] if had_company else 0.0, 0.0
            follow(memory, obs, sector, readings[reading])
            at = sector * FIELDS
            if unseen and cars[at + RANGE] > 0 and cars[at + GAP] < 1.5:
                memory["hidden"][0] = (cars[at + LOW] + cars[at + HIGH]) / 2
                memory["hidden"][1] = cars[at + GAP]
                memory["hidden"][2] = min(cars[at + PACE], memory["forward"] - 2)
    return memory["has_company"] > 0 or memory["hidden"][1] > -BESIDE_M


def follow(memory: dict, obs: dict, sector: int, range_m: float) -> None:
    cars, last_cars, speed = memory["cars"], memory["last_cars"], memory["forward"]
    bearing = (17.5 - sector) * SECTOR_RAD - obs["angle"]
    cos = math.cos(bearing)
    bend = bend_toward(memory, range_m * cos)
    one = offset_of(memory, range_m, bearing - SECTOR_RAD / 2, bend)
    other = offset_of(memory, range_m, bearing + SECTOR_RAD / 2, bend)
    low, high, road = min(one, other), max(one, other), memory["half_width"]
    if low > road + 2 or high < -road - 2:
        return

    found, least_m = -1, 1.0 + range_m * (0.08 if memory["is_noisy"] else 0.02)
    for near in range(sector - 2, sector + 3):
        was = near % SECTORS * FIELDS
        if last_cars[was + RANGE] > 0 and abs(last_cars[was + RANGE] - range_m) < least_m:
            found, least_m = was, abs(last_cars[was + RANGE] - range_m)
    pace, side, age = speed, 0.0, 0.0
    low, high = min(max(low, 1 - road), high), max(min(high, road - 1), low)
    if found >= 0:
        pace, side, age = (
            last_cars[found + PACE],
            last_cars[found + SIDE],
            last_cars[found + AGE] + 1,
        )
        expected_m = last_cars[found + RANGE] + (pace - speed) * cos * TICK_S
        # The gains of a least-squares line through the readings so far, until they reach a floor.
        count = min(age + 1, 6 + (min(range_m, 30.0) if memory["is_noisy"] else 0.0))
        error_m = range_m - expected_m
        range_m = expected_m + error_m * (4 * count - 2) / (count * (count + 1))
        if age > 0:
            pace = clip(pace + error_m * cos * 6 / (count * (count + 1) * TICK_S), -10.0, 90.0)
        spread_m = (SWERVE_SPEED + 0.05 * range_m) * TICK_S
        low, high = (
            clip(last_cars[found + LOW] - spread_m, low, high),
            clip(last_cars[found + HIGH] + spread_m, low, high),
        )
    at, across_m = sector * FIELDS, (low + high) / 2 - memory["offset"]
    cars[at + RANGE], cars[at + PACE], cars[at + SIDE], cars[at + AGE] = range_m, pace, side, age
    cars[at + LOW], cars[at + HIGH] = low, high
    along_m = math.sqrt(max(range_m * range_m - across_m * across_m, 0.0))
    cars[at + GAP] = range_m * cos if range_m < 10 else math.copysign(along_m, cos)


def corridor(parameters: dict, memory: dict, wanted_m: float) -> tuple[float, float, float]:
    """The offsets to keep between, and the most speed. Nearer cars have the first say."""
    cars, speed, offset = memory["cars"], memory["forward"], memory["offset"]
    edge_m = max(memory["half_width"] - EDGE_M, 0.0)
    low, high, most_speed = -100.0, 100.0, 200.0
    if memory["hidden"][1] > -BESIDE_M:
        if memory["hidden"][0] > offset:
            high = memory["hidden"][0] - parameters["clearance"]
        else:
            low = memory["hidden"][0] + parameters["clearance"]

    while memory["has_company"]:
        at = -1
        for each in range(0, SECTORS * FIELDS, FIELDS):
            is_waiting = cars[each + RANGE] > 0 and cars[each + GAP] > -BESIDE_M
            if is_waiting and (at < 0 or cars[each + GAP] < cars[at + GAP]):
                at = each
        if at < 0:
            break
        gap_m, cars[at + GAP] = cars[at + GAP], -100.0
        pace, there = cars[at + PACE], (cars[at + LOW] + cars[at + HIGH]) / 2
        blur_m = min((cars[at + HIGH] - cars[at + LOW]) / 4, 0.5)
        clearance = parameters["clearance"] + blur_m
        closing = speed - pace
        reach_s = (gap_m - BESIDE_M) / max(closing, 0.1)
        if reach_s > parameters["notice_s"] and gap_m > BESIDE_M + 0.2 * speed:
            continue

        side = 1.0 if offset > there else -1.0
        if gap_m > BESIDE_M:
            leaning = offset - there + 0.3 * (wanted_m - there) + 0.7 * cars[at + SIDE]
            fits_left = there + clearance < min(high, edge_m) + 0.3
            fits_right = there - clearance > max(low, -edge_m) - 0.3
            side = 1.0 if fits_left and (leaning > 0 or not fits_right) else -1.0 * fits_right
            if side * (there - offset) > CAR_WIDTH_M and reach_s < 1:
                side = 0.0  # too late to cross behind it
        cars[at + SIDE] = side
        if side > 0:
            low = max(low, there + clearance)
        elif side < 0:
            high = min(high, there - clearance)

        lacking_m = CAR_WIDTH_M + 0.3 + blur_m - side * (offset - there)
        is_in_the_way = lacking_m > max(reach_s - 0.4, 0.0) * parameters["sidestep"]
        if gap_m > CAR_LENGTH_M - 1 and (is_in_the_way or side == 0):
            spare_m = gap_m - CAR_LENGTH_M - 1 - parameters["headway_s"] * speed
            braking = parameters["closing"] * memory["grip"]
            safe = pace + (math.sqrt(2 * braking * spare_m + 9) - 3 if spare_m > 0 else 2 * spare_m)
            most_speed = min(most_speed, max(safe, 3.0 if side and gap_m > CAR_LENGTH_M else 0.0))

    low, high = min(low, edge_m), max(high, -edge_m)
    if low > high:
        low = high = (low + high) / 2
    return low, high, most_speed
