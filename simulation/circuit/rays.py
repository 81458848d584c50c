"""Range finders: the distance from a point on the road to its edge, in many directions at once.

Rays from one point never cross, so those that pass through a gate keep their order from left to
right, and only the outermost can be the next to meet an edge. One walk along the gates therefore
serves all rays, at a cost of gates plus rays rather than gates times rays.
"""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel

RANGE_M = 200.0
_WIDEST_ROAD_M = 100.0
# The rows of the scratch array: the rays' directions, then two queues of direction and index.
DIRECTION_X, DIRECTION_Y, _AHEAD, _BEHIND, SCRATCH_ROWS = 0, 1, 2, 5, 8

Floats = NDArray[np.float64]


@kernel
def _distance_m(ray_x: float, ray_y: float, ax: float, ay: float, bx: float, by: float) -> float:
    """Along a ray from the origin to the line through a and b."""
    distance_m = (ax * by - ay * bx) / (ray_x * (by - ay) - ray_y * (bx - ax))
    return min(distance_m, RANGE_M) if distance_m > 0 else 0.0


@kernel
def _enqueue(scratch: Floats, row: int, size: int, x: float, y: float, ray: int) -> None:
    """Keep the queue in order from left to right; rays usually arrive so."""
    while size and scratch[row, size - 1] * y > scratch[row + 1, size - 1] * x:
        for field in range(row, row + 3):
            scratch[field, size] = scratch[field, size - 1]
        size -= 1
    scratch[row, size], scratch[row + 1, size], scratch[row + 2, size] = x, y, ray


@kernel
def cast_rays(edges: Floats, cell: int, x: float, y: float, scratch: Floats, out: Floats) -> None:
    """Fill `out` for the directions in `scratch`. The point must be on the road, in `cell`."""
    back_left_x, back_left_y = edges[cell, 0] - x, edges[cell, 1] - y
    back_right_x, back_right_y = edges[cell, 2] - x, edges[cell, 3] - y
    left_x, left_y = edges[cell + 1, 0] - x, edges[cell + 1, 1] - y
    right_x, right_y = edges[cell + 1, 2] - x, edges[cell + 1, 3] - y
    ahead = behind = 0
    for ray in range(len(out)):
        ray_x, ray_y = scratch[DIRECTION_X, ray], scratch[DIRECTION_Y, ray]
        # A ray leaves by the side whose one end is on its left and whose other is on its right.
        left = ray_x * left_y > ray_y * left_x
        right = ray_x * right_y > ray_y * right_x
        back_left = ray_x * back_left_y > ray_y * back_left_x
        if left and not right:
            _enqueue(scratch, _AHEAD, ahead, ray_x, ray_y, ray)
            ahead += 1
        elif back_left and not left:
            out[ray] = _distance_m(ray_x, ray_y, back_left_x, back_left_y, left_x, left_y)
        elif ray_x * back_right_y > ray_y * back_right_x and not back_left:
            _enqueue(scratch, _BEHIND, behind, ray_x, ray_y, ray)
            behind += 1
        else:
            out[ray] = _distance_m(ray_x, ray_y, back_right_x, back_right_y, right_x, right_y)
    if ahead:
        _sweep(edges, cell + 1, 1, x, y, scratch, _AHEAD, ahead, out)
    if behind:
        _sweep(edges, cell, -1, x, y, scratch, _BEHIND, behind, out)


@kernel
def _sweep(
    edges: Floats,
    gate: int,
    direction: int,
    x: float,
    y: float,
    scratch: Floats,
    row: int,
    size: int,
    out: Floats,
) -> None:
    """Follow a queue of rays that pass through `gate` until each has met an edge."""
    cells = len(edges) - 1
    left, right = (0, 2) if direction > 0 else (2, 0)
    first, last = 0, size - 1
    left_x, left_y = edges[gate, left] - x, edges[gate, left + 1] - y
    right_x, right_y = edges[gate, right] - x, edges[gate, right + 1] - y
    for _ in range(cells):
        gate += direction
        if gate > cells or gate < 0:
            gate -= direction * cells

        next_x, next_y = edges[gate, left] - x, edges[gate, left + 1] - y
        while scratch[row, first] * next_y <= scratch[row + 1, first] * next_x:
            ray_x, ray_y, ray = (
                scratch[row, first],
                scratch[row + 1, first],
                scratch[row + 2, first],
            )
            out[int(ray)] = _distance_m(ray_x, ray_y, left_x, left_y, next_x, next_y)
            first += 1
            if first > last:
                return
        left_x, left_y = next_x, next_y

        next_x, next_y = edges[gate, right] - x, edges[gate, right + 1] - y
        while scratch[row, last] * next_y > scratch[row + 1, last] * next_x:
            ray_x, ray_y, ray = scratch[row, last], scratch[row + 1, last], scratch[row + 2, last]
            out[int(ray)] = _distance_m(ray_x, ray_y, right_x, right_y, next_x, next_y)
            last -= 1
            if first > last:
                return
        right_x, right_y = next_x, next_y

        if left_x * left_x + left_y * left_y > (RANGE_M + _WIDEST_ROAD_M) ** 2:
            break
    for place in range(first, last + 1):
        out[int(scratch[row + 2, place])] = RANGE_M
