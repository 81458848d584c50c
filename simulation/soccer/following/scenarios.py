"""Where the robot and the ball begin. Each start is the robot's x, y and heading, then the ball's
x and y."""

import math
import random

from simulation.seeds import derive_seed
from simulation.soccer.pitch import Following, Pitch

Start = tuple[float, float, float, float, float]

MARGIN_M = 0.15  # from the walls
RING_M = 0.4  # from the centre to each of the eight balls, where there is room
LEAST_APART_M = 0.2


def starts_on(pitch: Pitch, task: Following, seed: int) -> list[Start]:
    x, y = pitch.length_m / 2 - MARGIN_M, pitch.width_m / 2 - MARGIN_M
    if task.scenarios == "one":
        return [(-x, -y, 0.0, 0.0, 0.0)]
    if task.scenarios == "eight":
        far = min(RING_M, x, y)
        near = far * math.sqrt(0.5)
        half = [(far, 0.0), (near, near), (0.0, far), (-near, near)]
        return [(0.0, 0.0, 0.0, side * x, side * y) for side in (1, -1) for x, y in half]
    draw = random.Random(derive_seed(seed, "scenarios", bits=256)).random
    starts: list[Start] = []
    while len(starts) < task.count:
        start = [(2 * draw() - 1) * most for most in (x, y, math.pi, x, y)]
        dx, dy = start[3] - start[0], start[4] - start[1]
        if dx * dx + dy * dy >= LEAST_APART_M * LEAST_APART_M:
            starts.append((start[0], start[1], start[2], start[3], start[4]))
    return starts
