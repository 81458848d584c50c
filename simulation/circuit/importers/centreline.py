"""Reads a centreline with widths, and fits a chain of arcs to it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from simulation.circuit.blueprint import check_lap_length
from simulation.circuit.importers import centreline_curve as curves
from simulation.circuit.importers.centreline_curve import LINE, WIDTH, Floats, X, Y, Z
from simulation.circuit.importers.centreline_room import bridge_heights, run_offs
from simulation.circuit.importers.centreline_table import Points, read_points
from simulation.circuit.importers.sections import TrackFile, assemble, check_width, needed_knots
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.portable_math import atan2

MIN_POINTS = 8
SAME_POINT_M = 0.01
# The step back to the first point may be this many times the longest other step, or this long.
CLOSING_STEPS, CLOSING_M = 2.5, 5.0
GAP_M, GAP_KINK_RAD = 50.0, 0.25
# Neighbouring arcs become one where that changes no more than this:
HEADING_TOLERANCE_RAD, SIZE_TOLERANCE_M, MOST_MERGED = 0.001, 0.05, 16


def read_centreline(data: bytes) -> TrackFile:
    points = read_points(data)
    if len(points.lines) < MIN_POINTS:
        raise BadInput(f"A centreline needs {MIN_POINTS} points, and this has {len(points.lines)}.")
    _check_widths(points)
    curve = curves.smoothed(curves.through(_middle_of_road(points)))
    curve[:, WIDTH] = curves.narrowed(curve)
    description = ""
    if not np.ptp(points.z):
        curve[:, Z] = bridge_heights(curve)
        if curve[:, Z].any():
            description = "Its file gives no heights, so it crosses itself on a bridge of ours."
    start_x, start_y = curve[0, :Z] - curve[-1, :Z]
    return assemble(
        _arcs(curve), heading=round(atan2(start_y, start_x), 6), description=description
    )


def _check_widths(points: Points) -> None:
    for index in np.flatnonzero(np.minimum(points.left, points.right) < 0):
        raise BadInput(f"{_place(points, index)}: a width cannot be negative.")
    widths_m = points.left + points.right
    for index in (widths_m.argmin(), widths_m.argmax()):
        check_width(widths_m[index], _place(points, index))


def _place(points: Points, index: int | np.integer) -> str:
    return f"Line {points.lines[index]}, at ({points.x[index]:.1f}, {points.y[index]:.1f})"


def _middle_of_road(points: Points) -> Floats:
    """A file's line may lie nearer one edge than the other, and ours does not."""
    x, y = points.x - points.x[0], points.y - points.y[0]
    widths_m, to_middle_m = points.left + points.right, (points.left - points.right) / 2
    rows = np.column_stack([x, y, points.z, widths_m, points.lines, to_middle_m])
    rows = curves.thinned(rows[: _lap_end(points, rows)])
    _refuse_gap(rows)
    if len(rows) > 1 and curves.legs(rows)[1][-1] < curves.CLUSTER_M / 2:
        rows = rows[:-1]
    check_lap_length(float(curves.legs(rows)[1].sum()))
    along = curves.directions(rows)
    rows[:, X] -= along[:, Y] * rows[:, -1]
    rows[:, Y] += along[:, X] * rows[:, -1]
    return rows[:, :-1]


def _lap_end(points: Points, rows: Floats) -> int:
    """How many points make the lap, without those that repeat its start."""
    steps_m = curves.legs(rows)[1]
    covered_m = np.concatenate([[0], steps_m[:-1].cumsum()])
    is_back = (curves.norms(rows) < SAME_POINT_M) & (covered_m > 0.9 * covered_m[-1])
    if is_back.any():
        return int(is_back.argmax())
    if steps_m[-1] > max(CLOSING_STEPS * steps_m[:-1].max(), CLOSING_M):
        raise BadInput(
            f"{_place(points, -1)}: the track is open, and ends {steps_m[-1]:,.0f} m from its "
            f"first point. Add the missing points, or repeat the first to join the ends."
        )
    return len(rows)


def _refuse_gap(rows: Floats) -> None:
    """One long step is a straight only if the road runs in line with it at both ends."""
    steps_m = curves.legs(rows)[1][:-1]
    if len(steps_m) < 2:
        return
    next_longest, longest = np.argsort(steps_m, kind="stable")[-2:]
    is_alone = steps_m[longest] > max(CLOSING_STEPS * steps_m[next_longest], GAP_M)
    if is_alone and np.abs(curves.turns(rows)[longest : longest + 2]).max() > GAP_KINK_RAD:
        raise BadInput(
            f"Line {rows[longest, LINE]:.0f}: the track is open, and its next point is "
            f"{steps_m[longest]:,.0f} m away. Add the missing points."
        )


def _arcs(curve: Floats) -> Iterator[Json]:
    """An arc round each point, from the middle of one leg to the middle of the next."""
    turns, legs_m = curves.turns(curve), curves.legs(curve)[1]
    lengths_m = (legs_m + np.roll(legs_m, 1)) / 2 * (1 - np.minimum(turns * turns, 1) / 12)
    distances_m, headings = (np.concatenate([[0], each.cumsum()]) for each in (lengths_m, turns))
    starts = (curve + np.roll(curve, 1, axis=0))[:, [Z, WIDTH]] / 2
    sizes = np.column_stack([starts, run_offs(curve)])
    sizes = np.vstack([sizes, sizes[:1]])
    measures = np.column_stack(
        [headings / HEADING_TOLERANCE_RAD, sizes / SIZE_TOLERANCE_M]
    ).tolist()
    knots = [
        knot
        for first in range(0, len(curve), MOST_MERGED)
        for knot in needed_knots(measures, first, min(first + MOST_MERGED, len(curve)), 1)
    ]
    for first, last in pairwise([*knots, len(curve)]):
        height_m, width_m, left_m, right_m = sizes[first].tolist()
        yield {
            "line": round(curve[first, LINE]),
            "length": float(distances_m[last] - distances_m[first]),
            "turn": float(headings[last] - headings[first]),
            "width": width_m,
            "height": height_m,
            "left": {"side": left_m},
            "right": {"side": right_m},
        }
