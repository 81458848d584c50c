"""Tells walls, free space and the unknown apart in a map's image, and traces their outlines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage

from simulation.errors import BadInput
from simulation.f1tenth.maps.assembly import lefts_of, too_intricate
from simulation.f1tenth.maps.image import UNKNOWN_GREY, Greys
from simulation.f1tenth.maps.model import MAX_SEGMENTS, Floats
from simulation.f1tenth.maps.settings import Settings

LIGHTEST_WALL = 128  # the gym's rule
LIGHTEST_UNKNOWN = UNKNOWN_GREY + 2  # an editor may shift it a little
MAX_DRAWN_PIXELS = 6000 * 6000
MAX_EDGES = 10 * MAX_SEGMENTS  # between a wall's cell and a free one
# Soft edges give a smooth outline, which is followed closely. Hard ones give stairs, which are not.
SOFT_TOLERANCE_CELLS, HARD_TOLERANCE_CELLS, STAIRS_SHARE = 0.15, 0.4, 0.15
DEPTH_CELLS = 0.25  # the gym's beams end inside a wall's cell, so outlines move that way
MOST_PROBES = 300
TILE_CELLS = 128

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Raster:
    """The drawn part of an image, with a rim that stands for everything beyond it."""

    greys: Greys  # a wall is `LIGHTEST_WALL` or darker
    corner: Floats  # the middle of the first cell, in the world
    axes: Floats
    cell_m: float
    image: shapely.Polygon  # all of it, in the world
    lightest_unknown: int = LIGHTEST_UNKNOWN

    @cached_property
    def unknown(self) -> Mask:
        """Patches of grey, which the soft edge of a line is too thin to be."""
        is_grey = (self.greys > LIGHTEST_WALL) & (self.greys <= self.lightest_unknown)
        return ndimage.maximum_filter(ndimage.minimum_filter(is_grey, 3), 3)

    @cached_property
    def free(self) -> Mask:
        return (self.greys > LIGHTEST_WALL) & ~self.unknown

    @cached_property
    def walls(self) -> list[Floats]:
        return self.outlines(self.greys)

    def to_world(self, columns_and_rows: Floats) -> Floats:
        return self.corner + columns_and_rows @ self.axes

    def to_cells(self, points: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Rows and columns. What lies beyond the image falls on its rim."""
        places = np.rint((points - self.corner) @ np.linalg.inv(self.axes))[:, ::-1]
        rows, columns = places.clip(0, np.array(self.greys.shape) - 1).astype(np.intp).T
        return rows, columns

    def room_m(self, points: Floats, directions: Floats, most_m: float) -> Floats:
        """How far free space reaches from each point along its unit vector."""
        ranges_m = np.linspace(0, most_m, min(round(2 * most_m / self.cell_m), MOST_PROBES) + 2)
        probes = points[:, None] + directions[:, None] * ranges_m[:, None]
        is_free = self.free[self.to_cells(probes.reshape(-1, 2))].reshape(len(points), -1)
        return np.where(is_free.all(axis=1), most_m, ranges_m[is_free.argmin(axis=1)])

    def outlines(self, greys: Greys) -> list[Floats]:
        """Closed, with the lighter side on the left. Soft edges place them within a cell."""
        is_wall = greys <= LIGHTEST_WALL
        across, up = is_wall[:, 1:] != is_wall[:, :-1], is_wall[1:] != is_wall[:-1]
        if np.count_nonzero(across) + np.count_nonzero(up) > MAX_EDGES:
            raise too_intricate()
        levels = greys.copy()
        # Cells of a wall that touch at a corner must not leave a slit between them.
        rows, columns = np.nonzero(across[1:] & across[:-1] & up[:, 1:])
        for cells in ((rows + row, columns + column) for row in (0, 1) for column in (0, 1)):
            levels[cells] *= ~is_wall[cells]
        traced = _traced(levels)
        if 3 * len(traced) > MAX_SEGMENTS:
            raise too_intricate()
        return [self.to_world(_simplified(ring)) for ring in traced]


def _traced(levels: Greys) -> list[Floats]:
    """A tile at a time, since the tracer takes 30 bytes a pixel and most tiles are blank."""
    pieces = []
    for row, column in product(*(range(0, size - 1, TILE_CELLS) for size in levels.shape)):
        tile = levels[row : row + TILE_CELLS + 1, column : column + TILE_CELLS + 1]
        if tile.min() <= LIGHTEST_WALL < tile.max():
            tracer = contourpy.contour_generator(z=tile, line_type="Separate")
            for piece in tracer.lines(LIGHTEST_WALL + 0.5):
                # Rounded, so that the ends from neighbouring tiles are equal.
                points = np.rint(np.asarray(piece) * 4096) / 4096 + [column, row]
                pieces.append(shapely.linestrings(points))
    merged = shapely.line_merge(shapely.multilinestrings(pieces), directed=True) if pieces else []
    return [shapely.get_coordinates(ring) for ring in shapely.get_parts(merged)]


def _simplified(ring: Floats) -> Floats:
    points = ring[:-1] - DEPTH_CELLS * lefts_of(ring[:-1])
    line = shapely.linestrings(np.vstack([points, points[:1]]))
    soft, hard = shapely.simplify(
        line, [SOFT_TOLERANCE_CELLS, HARD_TOLERANCE_CELLS], preserve_topology=False
    )
    choices = [hard, soft] if len(soft.coords) > STAIRS_SHARE * len(ring) else [soft]
    # Nothing may be left of a speck or a faint line.
    return shapely.get_coordinates(next((each for each in choices if len(each.coords) > 4), line))


def readings(greys: Greys, settings: Settings) -> Iterator[Raster]:
    """The ways to read an image, best first. The gym's comes before the YAML's thresholds, which
    it ignores, so that a map has the walls that its users' drivers know."""
    levels = np.arange(256)
    if settings.mode == "raw":  # a pixel is its occupancy in percent, or else unknown
        meant = np.where(levels > 100, UNKNOWN_GREY, 255 - levels * 255 // 100)
    else:
        meant = 255 - levels if settings.negate else levels
    is_occupied = (255 - meant) / 255 > settings.occupied_thresh
    tried: list[Mask] = []
    for table in (meant, np.where(is_occupied, 0, 255), levels):
        read = table.astype(np.uint8)[greys]
        is_wall = read <= LIGHTEST_WALL
        if any(np.array_equal(is_wall, other) for other in tried):
            continue
        tried.append(is_wall)
        raster = _cropped(read, settings)
        yield raster
        if raster.unknown.any():  # the floor itself may be grey, or see-through
            yield replace(raster, lightest_unknown=0)


def _cropped(greys: Greys, settings: Settings) -> Raster:
    beyond = greys[-1, -1]  # as in the gym
    differs = greys != beyond
    rows, columns = (np.flatnonzero(differs.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        rows = columns = np.zeros(1, np.intp)
    drawn = greys[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if drawn.size > MAX_DRAWN_PIXELS:
        raise BadInput(
            f"Its drawing covers over {MAX_DRAWN_PIXELS // 10**6} million pixels. Scale the image "
            "down, and raise the resolution's number to match."
        )
    rim, axes = 3, np.array(settings.axes)
    corner = settings.origin[:2] + (np.array([columns[0], rows[0]]) - rim + 0.5) @ axes
    image = (
        np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * greys.shape[::-1] @ axes + settings.origin[:2]
    )
    padded = np.pad(drawn, rim, constant_values=beyond)
    return Raster(padded, corner, axes, settings.resolution, shapely.Polygon(image))
