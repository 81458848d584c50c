"""A centreline table that is already at the cars' scale."""

import numpy as np

from simulation.circuit.importers.centreline_table import NoTrack, Points, read_points
from simulation.errors import BadInput
from simulation.f1tenth.maps.assembly import LEFT, evenly
from simulation.f1tenth.maps.model import STEPS_M, Floats, check_extent, legs_m

# The step back to the first point may be this many times the longest other step, or this long.
CLOSING_STEPS, CLOSING_M = 2.5, 2.0
MAX_ROOM_M = 50


def read_line(data: bytes) -> Floats:
    """With widths of zero if the table has none."""
    try:
        return line_of(read_points(data, needs_widths=False))
    except NoTrack as error:
        raise BadInput("It has no rows of x, y, right width and left width.") from error


def line_of(points: Points) -> Floats:
    """Its own points, unless they are too dense or too sparse."""
    line = np.column_stack([points.x, points.y, points.left, points.right])
    check_extent(line[:, :2])
    for number in points.lines[((line[:, LEFT:] < 0) | (line[:, LEFT:] > MAX_ROOM_M)).any(axis=1)]:
        raise BadInput(f"Line {number}: a width must be from 0 to {MAX_ROOM_M} m.")
    line = line[legs_m(line) > 0.001]
    if len(line) < 4:
        raise BadInput(f"A centreline needs 4 points, and this has {len(line)}.")
    steps_m = legs_m(line)
    is_closed = np.allclose([points.x[0], points.y[0]], [points.x[-1], points.y[-1]], atol=0.001)
    if not is_closed and steps_m[-1] > max(CLOSING_STEPS * steps_m[:-1].max(), CLOSING_M):
        raise BadInput(
            f"Line {points.lines[-1]}: the track is open, and ends {steps_m[-1]:,.1f} m from its "
            "first point. Add the missing points, or repeat the first to join the ends."
        )
    even = evenly(line)
    return line if STEPS_M[0] <= steps_m.min() <= steps_m.max() <= STEPS_M[1] else even
