"""A disparity extender: widen every corner by the car's width, aim at the furthest point that
is left, and go as fast as the room ahead allows."""

import math

import numpy as np


class Controller:
    DISPARITY_M = 0.4  # a jump in range from one beam to the next is the edge of something
    CLEARANCE_M = 0.45  # how wide of an edge the car's centre passes
    SIDE_ROOM_M = 0.35  # with less than this beside it, it does not turn that way
    STEER_GAIN = 0.45
    BRAKING_M_S2 = 4.5
    TOP_SPEED = 7.0
    LEAST_SPEED = 1.5

    def reset(self, info: dict) -> None:
        angles = np.array(info["beam_angles"])
        self.front = np.abs(angles) < math.pi / 2
        self.angles = angles[self.front]
        self.step = angles[1] - angles[0]

    def act(self, obs: dict) -> dict:
        scan = obs["scan"]
        ranges = scan[self.front]
        reach = ranges.copy()
        for edge in np.flatnonzero(np.abs(ranges[1:] - ranges[:-1]) > self.DISPARITY_M):
            near = max(min(ranges[edge], ranges[edge + 1]), 0.01)
            beams = int(math.atan(self.CLEARANCE_M / near) / self.step) + 1
            hidden = reach[max(edge - beams, 0) : edge + beams + 1]
            np.minimum(hidden, near, out=hidden)

        steer = self.STEER_GAIN * self.angles[reach.argmax()]
        quarter = len(scan) // 4
        beside = scan[-quarter:] if steer > 0 else scan[:quarter]
        if beside.min() < self.SIDE_ROOM_M:
            steer = 0.0
        middle = len(ranges) // 2
        ahead = max(ranges[middle - 10 : middle + 10].min() - 0.5, 0.0)
        speed = min(math.sqrt(2 * self.BRAKING_M_S2 * ahead), self.TOP_SPEED) / (1 + 2 * abs(steer))
        return {"speed": max(speed, self.LEAST_SPEED), "steer": steer}
