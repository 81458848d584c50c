"""Where a centreline comes near itself: bridges where it crosses, and the room for run-off."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.importers.centreline_curve import (
    SPACING_M,
    WIDTH,
    Floats,
    X,
    Z,
    cross,
    directions,
    legs,
    norms,
)
from simulation.circuit.track import BRIDGE_CLEARANCE_M

RUN_OFF_M = 6.0
BRIDGE_HEIGHT_M = BRIDGE_CLEARANCE_M + 0.5
RAMP_M = 150.0
MAX_BRIDGES = 20
SHALLOWEST_CROSSING_SIN = 0.34  # under 20 degrees, roads overlap rather than cross
_STRIDE = 2  # every second point is enough to find neighbours by

Indexes = NDArray[np.intp]


def bridge_heights(curve: Floats) -> Floats:
    """Heights that lift the later road over the earlier at each crossing."""
    coarse = curve[::_STRIDE]
    steps, lengths_m = legs(coarse)
    crossings: list[tuple[int, int, float]] = []
    for a, b in _near_pairs(coarse, 2 * _STRIDE * SPACING_M):
        between = coarse[b, :Z] - coarse[a, :Z]
        area = cross(steps[a], steps[b])
        sines = np.abs(area) / (lengths_m[a] * lengths_m[b])
        crosses = sines >= SHALLOWEST_CROSSING_SIN
        for other in (a, b):
            share = cross(between, steps[other]) * np.sign(area)
            crosses &= (share >= 0) & (share <= np.abs(area))
        crossings += zip(a[crosses] * _STRIDE, b[crosses] * _STRIDE, sines[crosses], strict=True)
        if len(crossings) > MAX_BRIDGES:
            break

    heights_m = np.zeros(len(curve))
    for under, over, sine in crossings[:MAX_BRIDGES]:
        deck_m = (curve[under, WIDTH] + curve[over, WIDTH]) / sine + RUN_OFF_M
        from_bridge_m = _apart(np.arange(len(curve)), over, len(curve)) * SPACING_M
        ramp_m = min(RAMP_M, max(from_bridge_m[under] - 2 * deck_m, 3 * BRIDGE_HEIGHT_M))
        lift = np.clip(1 - (from_bridge_m - deck_m) / ramp_m, 0, 1)
        heights_m = np.maximum(heights_m, BRIDGE_HEIGHT_M * lift)
    return heights_m


def run_offs(curve: Floats) -> Floats:
    """For each point, whole metres to the left and to the right. Close roads share the room."""
    coarse = curve[::_STRIDE]
    tangents = directions(coarse)
    room_m = np.full((len(coarse), 2), RUN_OFF_M)
    for a, b in _near_pairs(coarse, coarse[:, WIDTH].max() + 2 * RUN_OFF_M):
        level = np.abs(coarse[a, Z] - coarse[b, Z]) < BRIDGE_CLEARANCE_M
        for here, there in ((a[level], b[level]), (b[level], a[level])):
            between = coarse[there, :Z] - coarse[here, :Z]
            gap_m = norms(between) - (coarse[here, WIDTH] + coarse[there, WIDTH]) / 2
            side = (cross(tangents[here], between) < 0).astype(int)
            np.minimum.at(room_m, (here, side), gap_m / 2)
    return np.floor(np.maximum(room_m, 0)).repeat(_STRIDE, axis=0)[: len(curve)]


def _near_pairs(coarse: Floats, reach_m: float) -> Iterator[tuple[Indexes, Indexes]]:
    """Batches of earlier and later points that are near on the map but not along the road."""
    order = np.argsort(coarse[:, X], kind="stable")
    places = coarse[order, :Z]
    for gap in range(1, len(order)):
        candidates = np.flatnonzero(places[gap:, X] - places[:-gap, X] < reach_m)
        if not len(candidates):
            return
        a, b = order[candidates], order[candidates + gap]
        apart_m = norms(places[candidates + gap] - places[candidates])
        along_m = _apart(a, b, len(order)) * _STRIDE * SPACING_M
        near = (apart_m < reach_m) & (along_m > 2 * apart_m)
        if near.any():
            yield np.minimum(a, b)[near], np.maximum(a, b)[near]


def _apart(a: Indexes, b: Indexes | int, count: int) -> Indexes:
    """How many points apart, the shorter way round."""
    return np.minimum((a - b) % count, (b - a) % count)
