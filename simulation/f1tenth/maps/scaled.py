"""Circuit tracks at 1:10, between walls."""

import math

import numpy as np
import shapely
from scipy import ndimage
from scipy.spatial import KDTree

from simulation.circuit.importers.centreline_table import Points
from simulation.circuit.venues import track_of
from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.f1tenth.maps.assembly import LEFT, STEP_M, evenly, lefts_of
from simulation.f1tenth.maps.model import MAX_BRIDGES, STEPS_M, Floats, check_extent, legs_m
from simulation.f1tenth.maps.shapes import floor_document, road_along
from simulation.f1tenth.maps.table import line_of

SCALE = 0.1
# A tenth of a real road is three or four cars wide. Drivers for the gym are tuned to 2.2 m.
WIDTH_M = 2.2
LEAST_WIDTH_M, MOST_WIDTH_M = 0.8, 10
MOST_POINTS_PER_M2 = 24  # more than two stretches have
WALL_M = 0.1  # between two stretches that run side by side
SHALLOWEST_CROSSING_DEG = 15
TAPER_POINTS = 13


def from_circuit(circuit: Venue) -> Venue:
    track = track_of(circuit)
    gates = track.gates[:-1]
    halves_m = np.maximum(gates["half_width_m"] * SCALE, WIDTH_M / 2)
    line = np.column_stack([gates["x"] * SCALE, gates["y"] * SCALE, halves_m, halves_m])
    return _walled(circuit.name, evenly(line), "a circuit track at 1:10")


def from_table(points: Points) -> Venue:
    """A centreline that is at 1:10 already keeps its size and its widths."""
    widths_m = points.left + points.right
    for number in points.lines[(widths_m < LEAST_WIDTH_M) | (widths_m > MOST_WIDTH_M)]:
        raise BadInput(f"Line {number}: the road must be {LEAST_WIDTH_M} to {MOST_WIDTH_M} m wide.")
    return _walled("", line_of(points), "a centreline file")


def _walled(name: str, line: Floats, source: str) -> Venue:
    check_extent(line[:, :2])
    _, firsts, counts = np.unique(
        np.floor(line[:, :2]), return_index=True, return_counts=True, axis=0
    )
    if counts.max() > MOST_POINTS_PER_M2:  # checked first, as every pair of those would be tried
        raise _too_near(line, firsts[counts.argmax()])
    bridges = _bridges(line)
    line[:, LEFT:] = np.minimum(line[:, LEFT:], _room_m(line, bridges)[:, None])
    description = "It crosses itself on a bridge." if bridges else ""
    document = floor_document(road_along(line), line, source, description)
    document["loop"]["bridges"] = [list(legs) for legs in bridges]
    return Venue(name, document)


def _bridges(line: Floats) -> dict[tuple[int, int], float]:
    """The angle between each pair of legs that cross."""
    ends = np.stack([line[:, :2], np.roll(line[:, :2], -1, axis=0)], axis=1)
    legs = np.asarray(shapely.linestrings(ends))
    pairs = shapely.STRtree(legs).query(legs, "intersects").T
    apart, lefts = pairs[:, 1] - pairs[:, 0], lefts_of(line)
    bridges: dict[tuple[int, int], float] = {}
    for one, other in sorted(pairs[(apart > 1) & (apart < len(line) - 1)].tolist()):
        # A crossing that falls on a point is met by the legs on both sides of it.
        if any(math.dist(line[one, :2], line[known, :2]) < 2 * STEPS_M[1] for known, _ in bridges):
            continue
        bridges[one, other] = angle = math.acos(min(abs(lefts[one] @ lefts[other]), 1))
        if angle < math.radians(SHALLOWEST_CROSSING_DEG):
            raise BadInput(
                f"It crosses itself at {math.degrees(angle):.0f} degrees, {_place(line, one)}. "
                f"A bridge needs {SHALLOWEST_CROSSING_DEG}."
            )
        if len(bridges) > MAX_BRIDGES:
            raise BadInput(f"It crosses itself over {MAX_BRIDGES} times.")
    return bridges


def _room_m(line: Floats, bridges: dict[tuple[int, int], float]) -> Floats:
    """The half width at each point that leaves a wall between it and any other stretch."""
    widest_m = 2 * line[:, LEFT:].max()
    one, other = KDTree(line[:, :2]).query_pairs(widest_m + WALL_M, output_type="ndarray").T
    apart_m = np.hypot(*(line[one, :2] - line[other, :2]).T)
    steps = np.minimum(other - one, len(line) - (other - one))
    are_strangers = steps * legs_m(line).mean() > 2 * apart_m + 2 * STEP_M
    for (leg, _), angle in bridges.items():
        reach_m = widest_m * (1 + 1 / math.sin(angle))
        is_at_bridge = np.hypot(*(line[:, :2] - line[leg, :2]).T) < reach_m
        are_strangers &= ~(is_at_bridge[one] & is_at_bridge[other])
    room_m = np.full(len(line), widest_m)
    for side in (one, other):
        np.minimum.at(room_m, side[are_strangers], (apart_m[are_strangers] - WALL_M) / 2)
    if room_m.min() < LEAST_WIDTH_M / 2:
        raise _too_near(line, int(room_m.argmin()))
    narrowest_m = ndimage.minimum_filter1d(room_m, TAPER_POINTS, mode="wrap")
    return ndimage.uniform_filter1d(narrowest_m, TAPER_POINTS, mode="wrap")


def _too_near(line: Floats, index: int) -> BadInput:
    return BadInput(
        f"It runs too near itself, {_place(line, index)}: there is no room for two lanes of "
        f"{LEAST_WIDTH_M} m and a wall."
    )


def _place(line: Floats, index: int) -> str:
    return f"{legs_m(line)[:index].sum():,.0f} m into the lap at 1:10"
