"""A map's walls, filed by the square of a grid that they lie in."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel

SMALLEST_CELL_M = 1.0
# Cells grow where a map would otherwise need more than about this many cells, or cuts.
MOST_CELLS = 2**22


class Walls(NamedTuple):
    """Kernels only read it, so races on any number of threads can share one."""

    # Rows of x0, y0, x1, y1, with free space on the left. Each lies within one cell.
    segments: NDArray[np.float64]
    # Those of a cell are from starts[row, column] up to starts[row, column + 1].
    starts: NDArray[np.int32]
    left_m: float
    bottom_m: float
    cells_per_m: float


def index_walls(segments: NDArray[np.float64]) -> Walls:
    """Indexes finite rows of x0, y0, x1, y1. The last few maps are remembered."""
    return _index(np.asarray(segments, np.float64).tobytes())


@lru_cache(maxsize=16)
def _index(data: bytes) -> Walls:
    segments = np.frombuffer(data).reshape(-1, 4)
    points = segments.reshape(-1, 2) if data else np.zeros((1, 2))
    corner = points.min(axis=0)
    width_m, height_m = points.max(axis=0) - corner
    length_m = np.abs(segments[:, 2:] - segments[:, :2]).max(axis=1).sum()
    cells_per_m = 1 / max(
        SMALLEST_CELL_M,
        math.sqrt(width_m * height_m / MOST_CELLS),
        math.ceil(max(length_m, width_m, height_m) / MOST_CELLS),
    )
    for axis in (0, 1):
        segments = _cut(segments, axis, corner[axis], cells_per_m)

    columns, rows = int(width_m * cells_per_m) + 1, int(height_m * cells_per_m) + 1
    middles = ((segments[:, :2] + segments[:, 2:]) / 2 - corner) * cells_per_m
    column, row = middles.astype(np.int64).clip(0, (columns - 1, rows - 1)).T
    cells = row * (columns + 1) + column
    starts = np.bincount(cells + 1, minlength=rows * (columns + 1)).cumsum(dtype=np.int32)
    in_order = segments[np.argsort(cells, kind="stable")]
    left_m, bottom_m = corner.tolist()
    return Walls(in_order, starts.reshape(rows, -1), left_m, bottom_m, cells_per_m)


def _cut(
    segments: NDArray[np.float64], axis: int, first_line_m: float, cells_per_m: float
) -> NDArray[np.float64]:
    """Cuts segments at the grid's lines across one axis. Neighbours share their ends exactly."""
    start, end = (segments[:, axis::2].T - first_line_m) * cells_per_m
    # An end that all but touches a line is not cut off: so short a piece has no direction.
    lowest = np.ceil(np.minimum(start, end) + 1e-6)
    highest = np.floor(np.maximum(start, end) - 1e-6)
    cuts = np.maximum(highest - lowest + 1, 0).astype(np.int64)
    whole = np.repeat(np.arange(len(segments)), cuts)
    nth = np.arange(len(whole)) - (np.cumsum(cuts) - cuts)[whole]
    line = np.where((end > start)[whole], lowest[whole] + nth, highest[whole] - nth)
    share = (line - start[whole]) / (end - start)[whole]
    points = segments[whole, :2] + share[:, None] * (segments[whole, 2:] - segments[whole, :2])
    pieces = np.repeat(segments, cuts + 1, axis=0)
    before = whole + np.arange(len(whole))
    pieces[before, 2:] = pieces[before + 1, :2] = points
    return pieces


@kernel
def _cells_between(low: float, high: float, count: int) -> tuple[int, int]:
    # Written so that NaN gives no cells.
    if not (low < count and high >= 0):
        return 0, 0
    return int(max(low, 0.0)), int(min(high + 1, count))


@kernel
def rows_near(walls: Walls, y: float, reach_m: float) -> tuple[int, int]:
    """The range of the grid's rows to pass to `segments_near`."""
    middle, reach = (y - walls.bottom_m) * walls.cells_per_m, reach_m * walls.cells_per_m
    return _cells_between(middle - reach, middle + reach, walls.starts.shape[0])


@kernel
def segments_near(walls: Walls, row: int, x: float, reach_m: float) -> tuple[int, int]:
    """The range of `walls.segments` that holds all of this row's within reach of x."""
    middle, reach = (x - walls.left_m) * walls.cells_per_m, reach_m * walls.cells_per_m
    first, last = _cells_between(middle - reach, middle + reach, walls.starts.shape[1] - 1)
    return walls.starts[row, first], walls.starts[row, last]
