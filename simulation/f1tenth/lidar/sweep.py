"""Draws the walls that the lidar may see, nearest first, until every beam has ended.

They come from the grid in widening rings, and only from cells that unfinished beams cross. So the
cost follows what is in sight, not the map's size, and the result is that of drawing every wall.
"""

import math

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from simulation.f1tenth.lidar.beams import BEAMS, RANGE_M
from simulation.f1tenth.lidar.drawing import BATCH, BEAM_COS, BEAM_SIN, Floats, add, draw, turned
from simulation.f1tenth.lidar.lanes import LANES, any_lane_below, on_stack
from simulation.f1tenth.lidar.walls import Walls
from simulation.kernel import kernel

_RINGS_M = np.array([0.0, 2.5, 6.0, 12.0, 20.0, RANGE_M])
# A wider fan of beams would fit its bounding box badly.
_WIDEST_FAN = 6 * LANES
# The square of cells round the lidar, a bit each and a word to a row. It covers the range.
_WINDOW = 64
_WHOLE_ROW = np.uint64(2**_WINDOW - 1)
# Far more than rounding, or than a wall may stick out of its cell.
_SPARE_CELLS = 1e-3


@kernel
def _extent(
    at: float, a: float, b: float, holds_axis: bool, inner: float, outer: float
) -> tuple[int, int]:
    """The first and last cell, along one axis, of the part of a ring between two directions."""
    low, high = min(a, b), max(a, b)
    if holds_axis:
        low, high = (low, 1.0) if low > 0 else (-1.0, high)
    first = int(at + min(low * inner, low * outer) - _SPARE_CELLS)
    return first, int(at + max(high * inner, high * outer) + _SPARE_CELLS)


@kernel
def _want_cells(
    wanted: NDArray[np.uint64],
    nearness: Floats,
    ring: int,
    cells_per_m: float,
    pose: tuple[float, float, float, float],
) -> tuple[int, int]:
    """Marks the cells in which unfinished beams cross a ring, and gives the range of their rows.
    The pose is the lidar's place in the window, and its yaw's sine and cosine."""
    x, y, sin, cos = pose
    unfinished = 1 / _RINGS_M[ring]
    inner, outer = _RINGS_M[ring] * cells_per_m, _RINGS_M[ring + 1] * cells_per_m
    first_row, last_row = _WINDOW, 0
    end = 0
    while end < BEAMS:
        start, end = end, end + LANES
        if not any_lane_below(nearness, start, unfinished):
            continue
        while end < min(start + _WIDEST_FAN, BEAMS) and any_lane_below(nearness, end, unfinished):
            end += LANES
        ax, ay = turned(BEAM_COS[start], BEAM_SIN[start], sin, cos)
        bx, by = turned(BEAM_COS[end - 1], BEAM_SIN[end - 1], sin, cos)
        left, right = _extent(x, ax, bx, ay * by <= 0, inner, outer)
        bottom, top = _extent(y, ay, by, ax * bx <= 0, inner, outer)
        columns = (_WHOLE_ROW << np.uint64(left)) & (_WHOLE_ROW >> np.uint64(_WINDOW - 1 - right))
        for row in range(bottom, top + 1):
            wanted[np.uint64(row)] |= columns
        first_row, last_row = min(first_row, bottom), max(last_row, top + 1)
    return first_row, last_row


@kernel
def _first_segment(walls: Walls, row: int, left: int, cells: np.uint64) -> np.uint64:
    """Where the first of these cells begins in `walls.segments`; with none, where the row ends."""
    column = min(max(left + int(np.int64(trailing_zeros(cells))), 0), walls.starts.shape[1] - 1)
    return np.uint64(walls.starts[row, column])


@kernel
def draw_walls(
    walls: Walls, x: float, y: float, sin: float, cos: float, batch: Floats, nearness: Floats
) -> None:
    rows, columns = walls.starts.shape
    cell_x = (x - walls.left_m) * walls.cells_per_m
    cell_y = (y - walls.bottom_m) * walls.cells_per_m
    in_reach = -_WINDOW < cell_x < columns + _WINDOW and -_WINDOW < cell_y < rows + _WINDOW
    # An absurd yaw has no true sine and cosine, and would lead out of the window.
    if not (in_reach and abs(sin * sin + cos * cos - 1) < 1e-6):
        return
    left, bottom = math.floor(cell_x) - _WINDOW // 2, math.floor(cell_y) - _WINDOW // 2
    pose = cell_x - left, cell_y - bottom, sin, cos
    wanted, drawn = on_stack((_WINDOW,), np.uint64), on_stack((_WINDOW,), np.uint64)
    for ring in range(len(_RINGS_M) - 1):
        first, last = _want_cells(wanted, nearness, ring, walls.cells_per_m, pose)
        if first >= last:
            break
        count = 0
        for row in range(max(first + bottom, 0), min(last + bottom, rows)):
            new = wanted[row - bottom] & ~drawn[row - bottom]
            drawn[row - bottom] |= new
            while new:
                # Adding the lowest bit carries through a run of cells, whose walls lie together.
                after = new + (new & -new)
                begin = _first_segment(walls, row, left, new)
                for i in range(begin, _first_segment(walls, row, left, after)):
                    ax, ay = walls.segments[i, 0] - x, walls.segments[i, 1] - y
                    bx, by = walls.segments[i, 2] - x, walls.segments[i, 3] - y
                    count = add(batch, count, ax, ay, bx, by)
                    if count == BATCH:
                        draw(batch, count, sin, cos, nearness)
                        count = 0
                new &= after
        draw(batch, count, sin, cos, nearness)
