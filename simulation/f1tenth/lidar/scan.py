"""The scan."""

import numpy as np
from numpy.typing import NDArray

from simulation.f1tenth.lidar.beams import BEAM_STEP_RAD, BEAMS, FIRST_BEAM_RAD, RANGE_M
from simulation.f1tenth.lidar.walls import Walls
from simulation.kernel import kernel
from simulation.portable_math import atan2, sin_cos
from simulation.portable_random import normal


@kernel
def _draw(
    ax: float, ay: float, bx: float, by: float, yaw: float, ranges: NDArray[np.float64]
) -> None:
    area = ax * by - ay * bx
    if not area > 0:
        return
    sin, cos = sin_cos(yaw)
    ax, ay, bx, by = (
        ax * cos + ay * sin,
        ay * cos - ax * sin,
        bx * cos + by * sin,
        by * cos - bx * sin,
    )
    first = int(np.ceil((atan2(ay, ax) - FIRST_BEAM_RAD) / BEAM_STEP_RAD))
    last = int(np.ceil((atan2(by, bx) - FIRST_BEAM_RAD) / BEAM_STEP_RAD))
    for low, high in ((first, last if first <= last else BEAMS), (0, 0 if first <= last else last)):
        for beam in range(max(low, 0), min(high, BEAMS)):
            sin, cos = sin_cos(FIRST_BEAM_RAD + beam * BEAM_STEP_RAD)
            ranges[beam] = min(ranges[beam], area / (cos * (by - ay) - sin * (bx - ax)))


@kernel
def scan(
    walls: Walls,
    bodies: NDArray[np.float64],
    car: int,
    ahead_m: float,
    noise_m: float,
    random: NDArray[np.uint64],
    ranges: NDArray[np.float64],
) -> None:
    """Fills `ranges` with what the lidar sees from `ahead_m` in front of a car's centre.

    `bodies` has a row of x, y, yaw, length and width for each car; one of no length is unseen.
    """
    yaw = bodies[car, 2]
    sin, cos = sin_cos(yaw)
    x, y = bodies[car, 0] + ahead_m * cos, bodies[car, 1] + ahead_m * sin
    for beam in range(BEAMS):
        ranges[beam] = RANGE_M
    for wall in walls.segments:
        _draw(wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y, yaw, ranges)
    for other in range(len(bodies)):
        if other != car and bodies[other, 3] > 0:
            sin, cos = sin_cos(bodies[other, 2])
            cx, cy = bodies[other, 0] - x, bodies[other, 1] - y
            ux, uy = cos * bodies[other, 3] / 2, sin * bodies[other, 3] / 2
            vx, vy = -sin * bodies[other, 4] / 2, cos * bodies[other, 4] / 2
            for _ in range(4):
                _draw(cx + ux + vx, cy + uy + vy, cx + ux - vx, cy + uy - vy, yaw, ranges)
                ux, uy, vx, vy = vx, vy, -ux, -uy
    for beam in range(BEAMS):
        ranges[beam] += noise_m * normal(random)
