"""A map as people draw one: a course with rounded corners, and the rooms and obstacles round it."""

from typing import Annotated

import numpy as np
import shapely
from pydantic import Field

from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.f1tenth.maps.assembly import LEFT, evenly
from simulation.f1tenth.maps.model import Floats, legs_m
from simulation.f1tenth.maps.shapes import clearances_m, floor_document, outlines_of, road_along
from simulation.validation import Strict, validated

LEAST_CLEARANCE_M = 0.25
MAX_CROSSINGS = 20_000

Coordinate = Annotated[float, Field(ge=-500, le=500)]
Box = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # two opposite corners
Width = Annotated[float, Field(ge=0.6, le=20)]


class Corner(Strict):
    x: Coordinate
    y: Coordinate
    cut: float = Field(default=2, gt=0)  # how far before and after it the bend reaches
    width: Width | None = None


class FloorPlan(Strict):
    name: str = ""
    description: str = ""
    width: Width = 2.2
    course: list[Corner] = Field(min_length=3, max_length=500)
    rooms: list[Box] = Field(default=[], max_length=500)
    obstacles: list[Box] = Field(default=[], max_length=500)


def read_floor_plan(table: Json) -> Venue:
    plan = validated(FloorPlan, table, "The plan")
    line = evenly(_course(plan))
    road = road_along(line)
    rooms = [shapely.box(*box) for box in plan.rooms]
    obstacles = [shapely.box(*box) for box in plan.obstacles]
    _check_crossings([road, *rooms, *obstacles])
    floor = shapely.union_all([road, *rooms]) - shapely.union_all(obstacles)
    is_clear = shapely.contains_xy(floor.buffer(-LEAST_CLEARANCE_M), line[:, :2])
    for x, y in line[~is_clear, :2]:
        raise BadInput(f"An obstacle blocks the course at ({x:.1f}, {y:.1f}).")
    line[:, LEFT:] = clearances_m(line[:, :2], outlines_of(floor))[:, None]
    return Venue(plan.name, floor_document(floor, line, "drawn", plan.description))


def _check_crossings(shapes: list[shapely.Geometry]) -> None:
    """A thousand thin boxes can cut the floor into a million pieces, which take minutes."""
    rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shapes)))
    ends = np.vstack([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    edges = np.asarray(shapely.linestrings(ends))
    tree, crossings = shapely.STRtree(edges), 0
    for some in np.array_split(edges, len(edges) // 100 + 1):
        if (crossings := crossings + tree.query(some, "crosses").shape[1]) > 2 * MAX_CROSSINGS:
            raise BadInput(
                f"The edges of its course, rooms and obstacles cross over {MAX_CROSSINGS:,} times."
            )


def _course(plan: FloorPlan) -> Floats:
    """From two thirds along the straight to the first corner, with a parabola round each."""
    corners = np.array([[each.x, each.y] for each in plan.course])
    cuts_m, after_m = np.array([each.cut for each in plan.course]), legs_m(corners)
    for index in np.flatnonzero(cuts_m + np.roll(cuts_m, -1) > after_m + 1e-9):
        raise BadInput(
            f"Corners {index + 1} and {(index + 1) % len(corners) + 1} are {after_m[index]:.1f} m "
            "apart, too close for their cuts. Move them apart or make a cut smaller."
        )
    onward = (np.roll(corners, -1, axis=0) - corners) / after_m[:, None]
    share = np.linspace(0, 1, 33)[:, None, None]
    offsets = onward * share**2 - np.roll(onward, 1, axis=0) * (1 - share) ** 2
    points = (corners + offsets * cuts_m[:, None]).swapaxes(0, 1).reshape(-1, 2)
    halves_m = np.repeat([(each.width or plan.width) / 2 for each in plan.course], len(share))
    line = np.column_stack([points, halves_m, halves_m])
    return np.vstack([(2 * line[0] + line[-1]) / 3, line])
