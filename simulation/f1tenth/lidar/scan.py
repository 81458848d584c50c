"""One scan of the lidar: walls, other cars and noise."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.f1tenth.lidar.beams import BEAMS, RANGE_M
from simulation.f1tenth.lidar.drawing import BATCH, PADDED_BEAMS, Floats, add, draw, turned
from simulation.f1tenth.lidar.lanes import count_ones, on_stack
from simulation.f1tenth.lidar.sweep import draw_walls
from simulation.f1tenth.lidar.walls import Walls
from simulation.kernel import kernel
from simulation.portable_math import sin_cos
from simulation.portable_random import next_bits


@kernel
def _normal(random: NDArray[np.uint64]) -> float:
    """Mean 0 and deviation 1 from a single draw, as a scan needs a thousand: the sum of 40 coins,
    and of two dice of 4096 sides that smooth the steps between the coins' totals."""
    bits = np.int64(next_bits(random))
    total = (count_ones(bits & (2**40 - 1)) - 20) * 4096 + (bits >> 40 & 4095) - (bits >> 52 & 4095)
    return float(np.int32(total)) * (1 / (4096 * math.sqrt(40 / 4 + 2 / 12)))


@kernel
def _add_body(batch: Floats, body: Floats, x: float, y: float) -> int:
    sin, cos = sin_cos(body[2])
    x, y = body[0] - x, body[1] - y
    ux, uy = turned(body[3] / 2, 0.0, sin, cos)
    vx, vy = turned(0.0, body[4] / 2, sin, cos)
    count = 0
    for _ in range(4):
        count = add(batch, count, x + (ux + vx), y + (uy + vy), x + (ux - vx), y + (uy - vy))
        ux, uy, vx, vy = vx, vy, -ux, -uy
    return count


@kernel
def scan(
    walls: Walls,
    bodies: Floats,
    car: int,
    ahead_m: float,
    noise_m: float,
    random: NDArray[np.uint64],
    ranges: Floats,
) -> None:
    """Fills `ranges` with what the lidar sees from `ahead_m` in front of a car's centre.

    `bodies` has a row of x, y, yaw, length and width for each car; one of no length is unseen.
    Ranges are capped before the noise is added.
    """
    sin, cos = sin_cos(bodies[car, 2])
    x, y = bodies[car, 0] + ahead_m * cos, bodies[car, 1] + ahead_m * sin
    batch, nearness = on_stack((4, BATCH), np.float64), on_stack((PADDED_BEAMS,), np.float64)
    for beam in range(PADDED_BEAMS):
        nearness[beam] = 1 / RANGE_M if beam < BEAMS else math.inf
    for other in range(len(bodies)):
        if other != car and bodies[other, 3] > 0:
            draw(batch, _add_body(batch, bodies[other], x, y), sin, cos, nearness)
    draw_walls(walls, x, y, sin, cos, batch, nearness)

    # The loop is vectorized only with a state that `ranges` cannot overlap.
    state = on_stack((1,), np.uint64)
    state[0] = random[0]
    for beam in range(BEAMS):
        ranges[beam] = 1 / nearness[beam] + noise_m * _normal(state)
    random[0] = state[0]
