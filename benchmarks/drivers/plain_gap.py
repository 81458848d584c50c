"""Follow the Gap as f1tenth_gym's users write it, with no thought for speed."""

import numpy as np


class GapFollower:
    BUBBLE_RADIUS = 160
    PREPROCESS_CONV_SIZE = 3
    BEST_POINT_CONV_SIZE = 80
    MAX_LIDAR_DIST = 3_000_000
    STRAIGHTS_SPEED = 8.0
    CORNERS_SPEED = 5.0

    def process_lidar(self, ranges):
        ahead = mean(np.array(ranges[135:-135]), self.PREPROCESS_CONV_SIZE)
        ahead = np.clip(ahead, 0, self.MAX_LIDAR_DIST)
        nearest = ahead.argmin()
        bubble_end = min(nearest + self.BUBBLE_RADIUS, len(ahead) - 1)
        ahead[max(nearest - self.BUBBLE_RADIUS, 0) : bubble_end] = 0

        gaps = np.ma.notmasked_contiguous(np.ma.masked_where(ahead == 0, ahead))
        gap = max(gaps, key=lambda each: each.stop - each.start)
        best = gap.start + mean(ahead[gap], self.BEST_POINT_CONV_SIZE).argmax()
        steer = (best - len(ahead) / 2) * np.pi / len(ranges)
        return self.CORNERS_SPEED if abs(steer) > np.pi / 18 else self.STRAIGHTS_SPEED, steer


def mean(values, width):
    return np.convolve(values, np.ones(width), "same") / width
