"""Where on an arena's floor things can stand, and whether it can be played on at all."""

import json
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulation.arena.plan import Plan
from simulation.arena.state import MAX_ROBOTS, ROBOT_RADIUS_M, SPACING_M
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.validation import validated

LATTICE_M = 0.125
# A body keeps others out of a circle of radius SPACING_M, so with this much each a spot is free.
ROOM_EACH_M2 = 3.3


@dataclass(frozen=True)
class Floor:
    plan: Plan
    boxes: NDArray[np.float64]  # west, south, east and north of each wall and obstacle
    spots: NDArray[np.float64]  # x and y of the places where a robot or an item may appear

    @property
    def open_m2(self) -> float:
        return len(self.spots) * LATTICE_M**2


def floor_of(venue: Venue) -> Floor:
    return _stored_floor(json.dumps(venue.document))


@lru_cache(maxsize=16)
def _stored_floor(document: str) -> Floor:
    return lay_out(validated(Plan, json.loads(document), "The arena"))


def lay_out(plan: Plan) -> Floor:
    east, north = plan.width, plan.depth
    walls = [(0, 0, 0, north), (east, 0, east, north), (0, 0, east, 0), (0, north, east, north)]
    obstacles = [(box.x, box.y, box.x + box.width, box.y + box.depth) for box in plan.obstacles]
    boxes = np.array(walls + obstacles, np.float64)

    xs, ys = (np.arange(side // LATTICE_M + 1) * LATTICE_M for side in (east, north))
    clearance_squared = np.full((len(xs), len(ys)), np.inf)
    for box in boxes:
        dx, dy = xs - xs.clip(box[0], box[2]), ys - ys.clip(box[1], box[3])
        np.minimum(clearance_squared, np.add.outer(dx * dx, dy * dy), out=clearance_squared)
    is_spot = clearance_squared >= (SPACING_M / 2) ** 2
    floor = Floor(plan, boxes, np.ascontiguousarray(np.argwhere(is_spot) * LATTICE_M))
    _refuse_if_crowded(floor)
    if obstacles:
        _refuse_if_walled_off(floor, clearance_squared > ROBOT_RADIUS_M**2, is_spot)
    return floor


def _refuse_if_crowded(floor: Floor) -> None:
    plan = floor.plan
    needed_m2 = (plan.pyramids + plan.cubes + MAX_ROBOTS) * ROOM_EACH_M2
    if floor.open_m2 < needed_m2:
        raise BadInput(
            f"The arena is too crowded: pyramids = {plan.pyramids}, cubes = {plan.cubes} and room "
            f"for {MAX_ROBOTS} robots need {needed_m2:.1f} m² of open floor, and its width, depth "
            f"and obstacles leave {floor.open_m2:.1f} m²."
        )


def _refuse_if_walled_off(
    floor: Floor, is_passable: NDArray[np.bool_], is_spot: NDArray[np.bool_]
) -> None:
    from scipy.ndimage import label

    rooms = label(is_passable)[0][is_spot]
    cut_off = floor.spots[rooms != np.bincount(rooms).argmax()]
    if len(cut_off):
        x, y = cut_off[len(cut_off) // 2]
        raise BadInput(
            f"The floor at ({x:g}, {y:g}) is walled off from the rest by obstacles. "
            f"Leave a way at least {SPACING_M:g} m wide, or fill it in."
        )
