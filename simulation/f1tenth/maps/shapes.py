"""Maps that are built of shapes: a road along a line, with rooms added and obstacles taken out."""

from collections.abc import Sequence

import numpy as np
import shapely

from simulation.discipline import Json
from simulation.f1tenth.maps.assembly import LEFT, RIGHT, lefts_of, walls_document, with_loop
from simulation.f1tenth.maps.model import Floats

TOLERANCE_M = 0.01
RESOLUTION_M = 0.05  # what mapping tools mostly use


def road_along(line: Floats) -> shapely.Geometry:
    """All that a disc as wide as the road sweeps, so that a hairpin's inner edge never folds."""
    middles = line[:, :2] + lefts_of(line) * (line[:, [LEFT]] - line[:, [RIGHT]]) / 2
    discs = shapely.buffer(shapely.points(middles), line[:, LEFT:].mean(axis=1), quad_segs=12)
    pairs = shapely.geometrycollections(np.column_stack([discs, np.roll(discs, -1)]))
    return shapely.union_all(shapely.convex_hull(pairs))


def outlines_of(floor: shapely.Geometry) -> list[Floats]:
    """With the floor on their left."""
    polygons = shapely.get_parts(shapely.orient_polygons(shapely.simplify(floor, TOLERANCE_M)))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons)]


def clearances_m(points: Floats, outlines: Sequence[Floats]) -> Floats:
    """From each point to the nearest outline. Each of those ends on its first point."""
    if not outlines:
        return np.full(len(points), np.inf)
    ends = np.vstack([np.stack([ring[:-1], ring[1:]], axis=1) for ring in outlines])
    walls = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
    return walls.query_nearest(shapely.points(points), return_distance=True, all_matches=False)[1]


def floor_document(floor: shapely.Geometry, line: Floats, source: str, description: str) -> Json:
    outlines = outlines_of(floor)
    walls = walls_document(outlines, RESOLUTION_M) | {"description": description}
    return with_loop(walls, outlines, line, source)
