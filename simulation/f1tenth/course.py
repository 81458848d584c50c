"""A map as the kernels read it: the centreline's legs, and the walls of each deck.

A map is flat, so where its road crosses itself on a bridge the walls leave an open junction. Each
of the two decks closes it with railings along its own road, and a car meets only those of its deck.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput
from simulation.f1tenth.lidar.walls import Walls, index_walls
from simulation.f1tenth.maps.model import MAX_SEGMENTS, Map, check_wall_length
from simulation.f1tenth.state import LEG
from simulation.records import Records

RAILING_MARGIN_M = 1.0  # how far a railing runs on along the walls
SHALLOWEST_SINE = 0.2  # keeps a railing finite whatever the angle of the crossing


class Course(NamedTuple):
    walls: Walls
    upper_walls: Walls
    legs: Records


@lru_cache(maxsize=16)
def course_of(map_: Map) -> Course:
    """All the races on a map share it."""
    legs = _legs(map_)
    decks = [[map_.walls], [map_.walls]]
    nearest_m = np.full(len(legs), np.inf)
    for crossing in map_.bridges:
        for is_upper, index in enumerate(crossing):
            apart_m = np.abs(legs["distance_m"] - legs["distance_m"][index])
            apart_m = np.minimum(apart_m, map_.length_m - apart_m)
            legs["is_upper"][apart_m < nearest_m] = is_upper
            nearest_m = np.minimum(nearest_m, apart_m)
            on_bridge = apart_m < _half_span_m(legs[list(crossing)])
            legs["at_bridge"] |= on_bridge
            decks[is_upper].append(_railings(legs, on_bridge))
            if sum(map(len, decks[is_upper][1:])) > MAX_SEGMENTS:
                raise BadInput(f"The map's bridges need over {MAX_SEGMENTS:,} railings.")
    walls = [np.vstack(deck) for deck in decks]
    for of_a_deck in walls:
        check_wall_length(of_a_deck)
    lower, upper = map(index_walls, walls)
    return Course(lower, upper, legs)


def _legs(map_: Map) -> Records:
    legs = np.zeros(len(map_.centreline), LEG)
    dx, dy = (np.roll(map_.centreline, -1, axis=0) - map_.centreline).T
    legs["x"], legs["y"] = map_.centreline.T
    legs["length_m"] = lengths_m = np.sqrt(dx * dx + dy * dy)
    legs["along_x"], legs["along_y"] = dx / lengths_m, dy / lengths_m
    legs["distance_m"] = map_.distances_m[:-1]
    legs["left_m"], legs["right_m"] = map_.left_m, map_.right_m
    return legs


def _half_span_m(crossing: Records) -> float:
    """How far from where two legs cross their roads still overlap, and a margin."""
    (x, other_x), (y, other_y) = crossing["along_x"], crossing["along_y"]
    sine = max(abs(x * other_y - y * other_x), SHALLOWEST_SINE)
    return np.maximum(crossing["left_m"], crossing["right_m"]).sum() / sine + RAILING_MARGIN_M


def _railings(legs: Records, wanted: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The edges of the wanted legs, as walls with the road on their left."""

    def edge(left_m: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = legs["x"] - left_m * legs["along_y"], legs["y"] + left_m * legs["along_x"]
        return np.column_stack([x, y, np.roll(x, -1), np.roll(y, -1)])[wanted]

    return np.vstack([edge(-legs["right_m"]), edge(legs["left_m"])[:, [2, 3, 0, 1]]])
