"""Follow the Gap: steer away from the nearest thing, towards the most open part of what is left.

The six attributes are the parameters that Kim and Kim (2023) tune. Start by changing the speeds.
"""

import math

import numpy as np

REAR_BEAMS = 135  # at each end of the scan; they look backwards, and are left out
CORNER_RAD = math.pi / 18  # steering any harder than this is a corner


class Controller:
    BUBBLE_RADIUS = 160  # beams to either side of the nearest thing that count as blocked
    PREPROCESS_CONV_SIZE = 3  # beams averaged against noise
    BEST_POINT_CONV_SIZE = 80  # beams averaged to find the most open direction
    MAX_LIDAR_DIST = 3_000_000  # metres; anything further counts as this far
    STRAIGHTS_SPEED = 5.0  # m/s
    CORNERS_SPEED = 3.0

    def act(self, obs: dict) -> dict:
        scan = obs["scan"]  # 1080 ranges in metres, from the rear right round to the rear left
        # Sums of whole micrometres stand in for means: they are exact, so equal ranges stay equal.
        micrometres = scan[REAR_BEAMS:-REAR_BEAMS] * 1e6
        ranges = moving_sum(micrometres, self.PREPROCESS_CONV_SIZE)
        np.minimum(ranges, int(self.MAX_LIDAR_DIST * 1e6 * self.PREPROCESS_CONV_SIZE), out=ranges)

        # A bubble round the nearest thing leaves a gap on either side. Take the wider.
        nearest, count = int(ranges.argmin()), len(ranges)
        right_end = max(nearest - self.BUBBLE_RADIUS, 0)
        left_start = min(nearest + self.BUBBLE_RADIUS, count - 1)
        start, end = (0, right_end) if right_end >= count - left_start else (left_start, count)

        best = start + int(moving_sum(ranges[start:end], self.BEST_POINT_CONV_SIZE).argmax())
        steer = (best - count / 2) * math.pi / len(scan)  # radians; positive is left
        speed = self.CORNERS_SPEED if abs(steer) > CORNER_RAD else self.STRAIGHTS_SPEED
        return {"speed": speed, "steer": steer}


def moving_sum(values: np.ndarray, width: int) -> np.ndarray:
    """The sum of the `width` values round each one, as integers, with zeros beyond the ends."""
    first = width // 2 + 1
    sums = np.zeros(len(values) + width, np.int64)
    sums[first : first + len(values)] = values
    np.add.accumulate(sums, out=sums)
    return sums[width:] - sums[:-width]
