"""Finds the track in a map that has no centreline: a band of free space round an island."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from simulation.errors import BadInput
from simulation.f1tenth.maps.assembly import evenly
from simulation.f1tenth.maps.model import Floats
from simulation.f1tenth.maps.raster import Mask, Raster

FINEST_CELL_M = 0.045
MOST_CELLS = 3_000_000
# Each is tried as the least clearance of a track, and so closes the gaps under twice its size.
CLEARANCES_M = (0.2, 0.3, 0.45, 0.7)
SPECK_REACH_M, SPECK_M = 0.15, 0.2
LEAST_ISLAND_M = 1.5  # along its longer side; anything smaller is an obstacle
MOST_BANDS = 8
ANCHOR_BONUS = 4
FRAME_DISCOUNT = 0.1  # a band with four square corners may be the margin inside an image's frame
AMPLE_CLEARANCE_M = 4.0
SMOOTHING_M = 0.35

Window = tuple[slice, slice]


@dataclass(frozen=True)
class _Band:
    window: Window
    cells: Mask
    island: Mask
    merit: float
    holds_anchor: bool


def derive_line(raster: Raster, anchor: Floats, *, must_hold_anchor: bool) -> Floats:
    """In either direction, from anywhere. A band that holds the point `anchor` is preferred."""
    stride = max(
        math.ceil(FINEST_CELL_M / raster.cell_m - 0.2),
        math.ceil(math.sqrt(raster.free.size / MOST_CELLS)),
    )
    cell_m = raster.cell_m * stride
    free = _coarser(raster.free, stride)
    specks = _specks(free, cell_m)
    row, column = (int(each[0]) // stride for each in raster.to_cells(anchor[None]))
    # What looks like specks may be the cones that mark the track.
    for passable in (free | specks, free) if specks.any() else (free,):
        clearance_m = (ndimage.distance_transform_edt(passable) - 0.5) * cell_m
        bands = [
            band
            for least_m in CLEARANCES_M
            for band in _bands(clearance_m, least_m, cell_m, (row, column))
            if band.holds_anchor or not must_hold_anchor
        ]
        if bands:
            break
    else:
        place = f" through the start, ({anchor[0]:g}, {anchor[1]:g})" if must_hold_anchor else ""
        raise BadInput(
            f"It has no loop to race on{place}. A track is free space, at least "
            f"{2 * CLEARANCES_M[0]} m wide, that leads round an island and has a wall outside it. "
            "Close the gaps in its walls, check the resolution, or add a centreline file."
        )
    band = max(bands, key=lambda band: band.merit * (ANCHOR_BONUS if band.holds_anchor else 1))
    ease_m = np.where(specks, SPECK_REACH_M, clearance_m)[band.window]
    cells = _way_round(band, ease_m) + [part.start for part in band.window]
    cells = ndimage.gaussian_filter1d(cells.astype(float), SMOOTHING_M / cell_m, 0, mode="wrap")
    room_m = ndimage.map_coordinates(clearance_m, cells.T, order=1).clip(min=0)
    points = raster.to_world(cells[:, ::-1] * stride + (stride - 1) / 2)
    return evenly(np.column_stack([points, room_m, room_m]))


def _coarser(free: Mask, stride: int) -> Mask:
    """A cell is free if all of it is, so thin walls stay. The rim stays too."""
    free = np.pad(free, [(0, stride + -size % stride) for size in free.shape], mode="edge")
    return np.logical_and.reduce(
        [free[row::stride, column::stride] for row in range(stride) for column in range(stride)]
    )


def _specks(free: Mask, cell_m: float) -> Mask:
    """The lone dots that a laser leaves, each with a margin."""
    reach = round(SPECK_REACH_M / cell_m)
    clusters, count = ndimage.label(ndimage.maximum_filter(~free, 2 * reach + 1))
    sizes = np.bincount(clusters[clusters > 0], minlength=count + 1)
    return ((sizes > 0) & (sizes <= (2 * reach + SPECK_M / cell_m) ** 2))[clusters]


def _bands(
    clearance_m: Floats, least_m: float, cell_m: float, anchor: tuple[int, int]
) -> Iterator[_Band]:
    """The enclosed regions that surround an island. The more that a region surrounds for its
    own area, the more it is like a track."""
    regions, _ = ndimage.label(clearance_m >= least_m)
    reach = math.ceil(max(least_m - clearance_m[anchor], 0) / cell_m) + 1
    near = regions[tuple(slice(max(at - reach, 0), at + reach + 1) for at in anchor)]
    windows = dict(enumerate(ndimage.find_objects(regions), 1))
    windows.pop(regions[-1, -1], None)  # it has no wall outside it
    for number in sorted(windows, key=lambda each: -regions[windows[each]].size)[:MOST_BANDS]:
        cells = regions[windows[number]] == number
        holes, count = ndimage.label(np.pad(~cells, 1, constant_values=True), np.ones((3, 3)))
        if count < 2:
            continue
        areas = np.bincount(holes.ravel())
        island = holes[1:-1, 1:-1] == areas[2:].argmax() + 2  # the first is the outside
        span_m = max(island.any(axis=axis).sum() for axis in (0, 1)) * cell_m - 2 * least_m
        if span_m >= LEAST_ISLAND_M:
            # Up to the walls, so that the merits at different clearances compare.
            edge = np.count_nonzero(clearance_m[windows[number]][cells] < least_m + cell_m)
            margin = edge * least_m / cell_m
            merit = areas[2:].max() / (areas[0] + margin)
            if cells[np.ix_([0, -1], [0, -1])].all():
                merit *= FRAME_DISCOUNT
            holds = clearance_m[anchor] > 0 and number in near
            yield _Band(windows[number], cells, island, merit, holds)


def _way_round(band: _Band, clearance_m: Floats) -> Floats:
    """The rows and columns of the cheapest path round the island, where walls are dear. It leads
    from one side to the other of a cut that runs from the island's first cell out of the map."""
    tip, cut = np.unravel_index(band.island.argmax(), band.island.shape)
    rows, columns = np.nonzero(band.cells)
    numbers = np.full(np.add(band.cells.shape, 1), -1)  # a spare row and column end every edge
    numbers[rows, columns] = np.arange(len(rows))
    costs = np.minimum(clearance_m[rows, columns], AMPLE_CLEARANCE_M) ** -3.0

    edges = []
    for up, across in ((1, 0), (-1, 1), (0, 1), (1, 1)):
        others = numbers[rows + up, columns + across]
        is_cut = (columns == cut - 1) & (rows <= tip) & bool(across)
        ones = np.flatnonzero((others >= 0) & ~is_cut)
        edges.append(
            ((costs[ones] + costs[others[ones]]) * math.hypot(up, across), ones, others[ones])
        )
    weights, ones, others = map(np.concatenate, zip(*edges, strict=True))
    graph = sparse.csr_array((weights, (ones, others)), shape=(len(rows), len(rows)))

    gate = numbers[tip - 1 :: -1, cut - 1 : cut + 1]
    gate = gate[np.logical_and.accumulate((gate >= 0).all(axis=1))]
    last, first = gate[costs[gate].sum(axis=1).argmin()]
    before = dijkstra(graph, directed=False, indices=first, return_predecessors=True)[1]
    path = [last]
    while path[-1] != first:
        path.append(before[path[-1]])
    return np.column_stack([rows[path], columns[path]])
