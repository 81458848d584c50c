"""Draws batches of walls into the beams.

A beam holds its *nearness*, one over its range. Along a straight wall that is linear in the beam's
direction, so no beam needs a division; and the nearest wall wins in whatever order they come.
"""

import numpy as np
from numpy.typing import NDArray

from simulation.f1tenth.lidar.beams import BEAM_STEP_RAD, BEAMS, FIRST_BEAM_RAD
from simulation.f1tenth.lidar.lanes import LANES, raise_lanes
from simulation.kernel import kernel
from simulation.portable_math import atan2, sin_cos

Floats = NDArray[np.float64]

BATCH = 128
# Nearness has this length, so that the lanes from any beam, or from the end, stay within it.
PADDED_BEAMS = (BEAMS // LANES + 1) * LANES
BEAM_SIN, BEAM_COS = np.array(
    [
        sin_cos.py_func(FIRST_BEAM_RAD + beam * BEAM_STEP_RAD)  # type: ignore[attr-defined]
        for beam in range(PADDED_BEAMS)
    ]
).T.copy()


@kernel
def add(batch: Floats, count: int, ax: float, ay: float, bx: float, by: float) -> int:
    """Adds a wall, given as offsets from the lidar, unless it faces away. Gives the new count."""
    at = np.uint64(count)
    batch[0, at], batch[1, at], batch[2, at], batch[3, at] = ax, ay, bx, by
    return count + (ax * by > ay * bx)


@kernel
def turned(x: float, y: float, sin: float, cos: float) -> tuple[float, float]:
    return x * cos - y * sin, y * cos + x * sin


@kernel
def _first_beam_after(x: float, y: float) -> float:
    beam = np.ceil((atan2(y, x) - FIRST_BEAM_RAD) * (1 / BEAM_STEP_RAD))
    return min(beam, BEAMS) if beam > 0 else 0.0


@kernel
def _fill(nearness: Floats, low: int, high: int, p: float, q: float) -> None:
    start = low & -LANES
    while True:
        raise_lanes(nearness, BEAM_COS, BEAM_SIN, start, low, high, p, q)
        start += LANES
        if start >= high:
            break


@kernel
def draw(batch: Floats, count: int, sin: float, cos: float, nearness: Floats) -> None:
    """Uses up a batch, for a lidar whose yaw has this sine and cosine."""
    # Going on to a round number is quicker than a remainder that is not vectorized.
    for i in range((count + 15) & -16):
        ax, ay = turned(batch[0, i], batch[1, i], -sin, cos)
        bx, by = turned(batch[2, i], batch[3, i], -sin, cos)
        # Walls that share an end get the same beam from it, so none slips between them.
        low, high = _first_beam_after(ax, ay), _first_beam_after(bx, by)
        scale = 1 / (ax * by - ay * bx)
        batch[0, i], batch[1, i] = low, high if ay >= 0 > by else max(low, high)
        batch[2, i], batch[3, i] = (by - ay) * scale, (ax - bx) * scale
    for i in range(count):
        first, last, p, q = int(batch[0, i]), int(batch[1, i]), batch[2, i], batch[3, i]
        if first > last:  # it passes behind the car, from the last beams to the first
            _fill(nearness, first, BEAMS, p, q)
            first = 0
        _fill(nearness, first, last, p, q)
