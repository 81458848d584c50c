"""Follow the Gap: steer away from the nearest thing, towards the most open part of what is left.

The six parameters are those that Kim and Kim (2023) tune. Start by changing the speeds.
"""

import math

import numpy as np

PARAMETERS = {
    "BUBBLE_RADIUS": 160,  # beams to either side of the nearest thing that count as blocked
    "PREPROCESS_CONV_SIZE": 3,  # beams averaged against noise
    "BEST_POINT_CONV_SIZE": 80,  # beams averaged to find the most open direction
    "MAX_LIDAR_DIST": 3_000_000,  # metres; anything further counts as this far
    "STRAIGHTS_SPEED": 5.0,  # m/s
    "CORNERS_SPEED": 3.0,
}
# What `racecraft train` tries: from, to, and in what steps.
RANGES = {
    "BUBBLE_RADIUS": (40, 240, 40),
    "PREPROCESS_CONV_SIZE": (1, 7, 2),
    "BEST_POINT_CONV_SIZE": (40, 240, 40),
    "MAX_LIDAR_DIST": (4, 16, 4),
    "STRAIGHTS_SPEED": (6, 13, 0.5),
    "CORNERS_SPEED": (3, 10, 0.5),
}
REAR_BEAMS = 135  # at each end of the scan; they look backwards, and are left out
OUT_OF_SIGHT_M = 31  # no range is as long, even with noise
CORNER_RAD = math.pi / 18  # steering any harder than this is a corner


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    scan = obs["scan"]  # 1080 ranges in metres, from the rear right round to the rear left
    # Sums of whole micrometres stand in for means: they are exact, so equal ranges stay equal.
    width = int(parameters["PREPROCESS_CONV_SIZE"])
    ranges = moving_sum(scan[REAR_BEAMS:-REAR_BEAMS] * 1e6, width)
    if parameters["MAX_LIDAR_DIST"] < OUT_OF_SIGHT_M:
        ranges = np.minimum(ranges, int(parameters["MAX_LIDAR_DIST"] * 1e6 * width))

    # A bubble round the nearest thing leaves a gap on either side. Take the wider.
    nearest, count, radius = int(ranges.argmin()), len(ranges), int(parameters["BUBBLE_RADIUS"])
    right_end, left_start = max(nearest - radius, 0), min(nearest + radius, count - 1)
    start, end = (0, right_end) if right_end >= count - left_start else (left_start, count)

    openness = moving_sum(ranges[start:end], int(parameters["BEST_POINT_CONV_SIZE"]))
    best = start + int(openness.argmax())
    steer = (best - count / 2) * math.pi / len(scan)  # radians; positive is left
    is_corner = abs(steer) > CORNER_RAD
    action["speed"] = parameters["CORNERS_SPEED"] if is_corner else parameters["STRAIGHTS_SPEED"]
    action["steer"] = steer


def moving_sum(values: np.ndarray, width: int) -> np.ndarray:
    """The sum of the `width` values round each one, as integers, with zeros beyond the ends."""
    first = width // 2 + 1
    padded = np.zeros(len(values) + width, np.int64)
    padded[first : first + len(values)] = values
    sums = padded.cumsum()
    return sums[width:] - sums[:-width]


class Controller:
    def __init__(self) -> None:
        vars(self).update(PARAMETERS)  # as attributes, such as self.STRAIGHTS_SPEED

    def act(self, obs: dict) -> dict:
        action: dict = {}
        policy(vars(self), {}, obs, action)
        return action
