"""Where the other cars are, and how they move.

A sector gives a range but only a rough bearing. So each car is followed from tick to tick with the
span of offsets that all its sectors so far allow, and with a speed from its changing range.
"""

import math

from champion_car import TICK_S, TOP_SPEED, clip
from champion_map import is_mapped, read_map

SECTORS, SECTOR_RAD = 36, math.radians(10)
CAR_LENGTH_M, CAR_WIDTH_M = 4.52, 1.94
BESIDE_M = CAR_LENGTH_M + 1.5
WATCH_AROUND_M = 35.0  # except ahead
SWERVE_SPEED = 2.0  # across the road, that other cars are taken to be capable of
# A followed car is a row of these, by sector. A range of 0 means that there is none.
RANGE, PACE, LOW, HIGH, DRIFT, SIDE, AGE, GAP, SLOWING, FIELDS = range(10)


def traffic_memory() -> dict:
    return {
        "has_company": 0.0,
        "cars": [0.0] * (SECTORS * FIELDS),
        "last_cars": [0.0] * (SECTORS * FIELDS),
        # Of a car that is still alongside, but behind what the 2008 car can see.
        "hidden_offset": 0.0,
        "hidden_s": 0.0,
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
    memory["hidden_s"] -= TICK_S
    had_company = memory["has_company"] > 0
    memory["has_company"] = 0.0
    watch_m = memory["range_m"] * 0.9  # noise brings empty sectors a little nearer
    unseen = (SECTORS - len(readings)) // 2  # the 2008 car sees only ahead
    for reading in range(len(readings)):
        sector = reading + unseen
        if readings[reading] < (watch_m if 11 < sector < 24 else WATCH_AROUND_M):
            if not memory["has_company"]:
                memory["has_company"] = 1.0
                for at in range(SECTORS * FIELDS):
                    last_cars[at], cars[at] = cars[at] if had_company else 0.0, 0.0
            follow(memory, obs, sector, readings[reading])
            at = sector * FIELDS
            if unseen and cars[at + RANGE] > 0 and cars[at + GAP] < 1.5:
                # The nearer both are to top speed, the longer a pass can take.
                least = clip((TOP_SPEED - memory["forward"]) / 10, 0.5, 3.0)
                passing = max(memory["forward"] - cars[at + PACE], least)
                memory["hidden_offset"] = offset_at(cars, at)
                memory["hidden_s"] = (cars[at + GAP] + BESIDE_M) / passing
    return memory["has_company"] > 0 or memory["hidden_s"] > 0


def follow(memory: dict, obs: dict, sector: int, range_m: float) -> None:
    cars, last_cars, at = memory["cars"], memory["last_cars"], sector * FIELDS
    bearing = (17.5 - sector) * SECTOR_RAD - obs["angle"]
    cos = math.cos(bearing)
    bend = bend_toward(memory, range_m * cos)
    one = offset_of(memory, range_m, bearing - SECTOR_RAD / 2, bend)
    other = offset_of(memory, range_m, bearing + SECTOR_RAD / 2, bend)
    low, high, road = min(one, other), max(one, other), memory["half_width"]
    if low > road + 2 or high < -road - 2:
        return
    low, high = min(max(low, 1 - road), high), max(min(high, road - 1), low)

    was = same_car(memory, sector, range_m, cos)
    if was < 0:
        cars[at + RANGE], cars[at + PACE] = range_m, memory["forward"]
        cars[at + LOW], cars[at + HIGH] = low, high
    else:
        for field in range(FIELDS):
            cars[at + field] = last_cars[was + field]
        correct_range(memory, at, range_m, cos)
        correct_offset(cars, at, low, high)
    range_m, across_m = cars[at + RANGE], offset_at(cars, at) - memory["offset"]
    along_m = math.sqrt(max(range_m * range_m - across_m * across_m, 0.0))
    cars[at + GAP] = range_m * cos if range_m < 10 else math.copysign(along_m, cos)


def same_car(memory: dict, sector: int, range_m: float, cos: float) -> int:
    """Its row on the last tick, or -1."""
    last_cars = memory["last_cars"]
    found, least_m = -1, 1.2 + range_m * (0.08 if memory["is_noisy"] else 0.02)
    for near in range(sector - 2, sector + 3):
        was = near % SECTORS * FIELDS
        error_m = abs(expected_range_m(memory, last_cars, was, cos) - range_m) + 0.3 * abs(
            near - sector
        )
        if last_cars[was + AGE] <= 3:
            error_m *= 0.5  # its speed is not yet known
        if last_cars[was + RANGE] > 0 and error_m < least_m:
            found, least_m = was, error_m
    return found


def expected_range_m(memory: dict, cars: list, at: int, cos: float) -> float:
    return cars[at + RANGE] + (cars[at + PACE] - memory["forward"]) * cos * TICK_S


def correct_range(memory: dict, at: int, range_m: float, cos: float) -> None:
    """With the gains of a least-squares line through the readings so far, down to a floor."""
    cars = memory["cars"]
    cars[at + AGE] += 1
    expected_m = expected_range_m(memory, cars, at, cos)
    count = min(cars[at + AGE] + 1, 6 + (min(range_m, 30.0) if memory["is_noisy"] else 0.0))
    error_m = range_m - expected_m
    cars[at + RANGE] = expected_m + error_m * (4 * count - 2) / (count * (count + 1))
    if abs(cos) > 0.75:
        gained = error_m * cos * 6 / (count * (count + 1) * TICK_S)
        cars[at + PACE] = clip(cars[at + PACE] + gained, -20.0, 90.0)
        if cars[at + AGE] > 2 * count:
            cars[at + SLOWING] += (
                (clip(-gained / TICK_S, -40.0, 40.0) - cars[at + SLOWING]) * 1.5 / count
            )
    else:  # alongside, the range says nothing of its speed
        cars[at + PACE] += (memory["forward"] - cars[at + PACE]) * 0.05
        cars[at + SLOWING] = 0.0


def correct_offset(cars: list, at: int, low: float, high: float) -> None:
    was_m, spread_m = offset_at(cars, at), (SWERVE_SPEED + 0.05 * cars[at + RANGE]) * TICK_S
    cars[at + LOW] = clip(cars[at + LOW] - spread_m, low, high)
    cars[at + HIGH] = clip(cars[at + HIGH] + spread_m, low, high)
    drift = (
        clip((offset_at(cars, at) - was_m) / TICK_S, -8.0, 8.0) if cars[at + RANGE] < 35 else 0.0
    )
    cars[at + DRIFT] += (drift - cars[at + DRIFT]) * 0.1


def offset_at(cars: list, at: int) -> float:
    return (cars[at + LOW] + cars[at + HIGH]) / 2
