"""The track as kernels see it, and how to find a point on it.

A gate is a cross-section of the road. Between two gates the edges are straight, and that stretch
is a cell, numbered as its first gate. The last gate repeats the first, a lap further on.
"""

import numpy as np

from simulation.kernel import kernel
from simulation.records import Record, Records

LEFT, RIGHT = 0, 1

GATE = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("along_x", "f8"),  # the unit vector in the driving direction
        ("along_y", "f8"),
        ("heading", "f8"),
        ("distance_m", "f8"),
        ("half_width_m", "f8"),
        ("height_m", "f8"),
        ("bank_sin", "f8"),
        ("grade_sin", "f8"),
        # By side, as distances from the centreline:
        ("border_end_m", "f8", 2),
        ("barrier_m", "f8", 2),
        ("nearest_barrier_m", "f8", 2),  # the least within a car's reach of this cell
        # Indexes of surfaces:
        ("road", "i4"),
        ("border", "i4", 2),
        ("side", "i4", 2),
        ("barrier", "i4", 2),
    ],
    align=True,
)

SURFACE = np.dtype(
    [("grip", "f8"), ("rolling_resistance", "f8"), ("damage", "f8"), ("bounce", "f8")]
)


@kernel
def _ahead_of(gate: Record, x: float, y: float) -> float:
    return (x - gate.x) * gate.along_x + (y - gate.y) * gate.along_y


@kernel
def _left_of(gate: Record, x: float, y: float) -> float:
    return (y - gate.y) * gate.along_x - (x - gate.x) * gate.along_y


@kernel
def between(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


@kernel
def locate(gates: Records, cell: int, x: float, y: float) -> tuple[int, float, float]:
    """The cell that holds a point, the fraction of the way through it, and the metres left of
    the centreline. It walks from `cell`, so a car on a bridge is never taken for one beneath."""
    cells = len(gates) - 1
    past_start, past_end = _ahead_of(gates[cell], x, y), _ahead_of(gates[cell + 1], x, y)
    for _ in range(cells):
        if past_start < 0:
            cell = (cell or cells) - 1
            past_start, past_end = _ahead_of(gates[cell], x, y), past_start
        elif past_end >= 0:
            cell = cell + 1 if cell + 1 < cells else 0
            past_start, past_end = past_end, _ahead_of(gates[cell + 1], x, y)
        else:
            break
    fraction = past_start / (past_start - past_end) if past_end < 0 <= past_start else 0.0
    offset_m = between(_left_of(gates[cell], x, y), _left_of(gates[cell + 1], x, y), fraction)
    return cell, fraction, offset_m


@kernel
def surface_at(gates: Records, cell: int, fraction: float, offset_m: float) -> int:
    gate, following = gates[cell], gates[cell + 1]
    side = LEFT if offset_m > 0 else RIGHT
    if abs(offset_m) <= between(gate.half_width_m, following.half_width_m, fraction):
        return gate.road
    if abs(offset_m) <= between(gate.border_end_m[side], following.border_end_m[side], fraction):
        return gate.border[side]
    return gate.side[side]
