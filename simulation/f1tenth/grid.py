"""Where the cars start: in pairs where the map has room, and otherwise in file."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput
from simulation.f1tenth.maps.model import Map
from simulation.f1tenth.state import MAX_CARS, PARAMS
from simulation.portable_math import atan2

ROW_SPACING_M = 1.5
LONGEST_GRID_M = 30.0
SHUFFLE_M = 0.25  # a row that does not fit moves back by this much
MOST_APART_M = 1.0  # between the centres of a pair
LEAST_APART_M = 0.6
WALL_CLEARANCE_M = 0.28  # from a car's centre
CAR_CLEARANCE_M = PARAMS["length"] + PARAMS["width"]  # from the centres of other rows

Slot = tuple[float, float, float, float]  # x, y, yaw, and how far that is behind the line


def starting_grid(map_: Map, count: int) -> NDArray[np.float64]:
    """A slot for each car. One that is alone has the map's own start."""
    if count == 1:
        return np.array([(*map_.start, 0.0)])
    slots = fullest_grid(map_)
    if len(slots) < count:
        raise BadInput(f"This map has room to start {len(slots)} of the {count} cars.")
    return slots[:count]


@lru_cache(maxsize=16)
def fullest_grid(map_: Map) -> NDArray[np.float64]:
    """The first row is on the line, with the first car on its left."""
    slots: list[Slot] = []
    behind_m, longest_m = 0.0, min(map_.length_m - ROW_SPACING_M, LONGEST_GRID_M)
    while len(slots) < MAX_CARS and behind_m <= longest_m:
        rows = _rows(map_, behind_m)
        row = next((row for row in rows if all(_is_free(map_, slots, s) for s in row)), [])
        slots += row
        behind_m += ROW_SPACING_M if row else SHUFFLE_M
    return np.array(slots[:MAX_CARS]) if len(slots) > 1 else starting_grid(map_, 1)


def _rows(map_: Map, behind_m: float) -> Iterator[list[Slot]]:
    """The ways to fill a row, the best first."""
    distance_m = map_.length_m - behind_m if behind_m else 0.0
    index = int(np.searchsorted(map_.distances_m, distance_m, side="right")) - 1
    start = map_.centreline[index]
    dx, dy = map_.centreline[(index + 1) % len(map_.centreline)] - start
    length_m = math.sqrt(dx * dx + dy * dy)
    cos, sin = dx / length_m, dy / length_m
    along_m = distance_m - map_.distances_m[index]
    x, y, yaw = start[0] + along_m * cos, start[1] + along_m * sin, atan2(dy, dx)

    def slot(left_m: float) -> Slot:
        return x - left_m * sin, y + left_m * cos, yaw, behind_m

    left_m, right_m = map_.left_m[index], map_.right_m[index]
    middle_m = (left_m - right_m) / 2
    apart_m = min((left_m + right_m) * 0.4, MOST_APART_M)
    if apart_m >= LEAST_APART_M:
        yield [slot(middle_m + apart_m / 2), slot(middle_m - apart_m / 2)]
    yield [slot(0.0)]


def _is_free(map_: Map, taken: list[Slot], slot: Slot) -> bool:
    """A centreline's file may promise more room than the walls leave."""
    place = np.array(slot[:2])
    starts, spans = map_.walls[:, :2] - place, map_.walls[:, 2:] - map_.walls[:, :2]
    shares = -(starts * spans).sum(axis=1) / np.maximum((spans * spans).sum(axis=1), 1e-18)
    to_walls = starts + spans * shares.clip(0, 1)[:, None]
    to_cars = np.array(taken).reshape(-1, 4)[:, :2] - place
    return _all_beyond(to_walls, WALL_CLEARANCE_M) and _all_beyond(to_cars, CAR_CLEARANCE_M)


def _all_beyond(vectors: NDArray[np.float64], distance_m: float) -> bool:
    return bool(((vectors * vectors).sum(axis=1) > distance_m * distance_m).all())
