"""Makes a map's compact document of the outlines and the centreline that a reader has found.

A line is a row for each point of a loop: x, y, and the room to the left and to the right.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.f1tenth.maps.model import (
    MAX_POINTS,
    MAX_SEGMENTS,
    MIN_LAP_M,
    STEPS_M,
    Floats,
    check_extent,
    legs_m,
    to_ring,
)

LEFT, RIGHT = 2, 3
STEP_M = 0.35


def too_intricate() -> BadInput:
    return BadInput(
        f"Its walls need over {MAX_SEGMENTS:,} segments. Erase the noise and the rooms that are "
        "not part of the track."
    )


def evenly(line: Floats, step_m: float = STEP_M) -> Floats:
    """The same loop from the same first point, in equal steps."""
    along_m = np.append(0, legs_m(line).cumsum())
    longest_m = MAX_POINTS * STEPS_M[0]
    if not MIN_LAP_M <= along_m[-1] <= longest_m:
        raise BadInput(
            f"A lap must be {MIN_LAP_M} to {longest_m:,.0f} m long, not {along_m[-1]:,.1f} m."
        )
    wanted_m = np.linspace(0, along_m[-1], round(along_m[-1] / step_m), endpoint=False)
    return np.column_stack([np.interp(wanted_m, along_m, [*each, each[0]]) for each in line.T])


def lefts_of(line: Floats) -> Floats:
    """The unit vector to the left at each point."""
    x, y = (np.roll(line[:, :2], -1, axis=0) - np.roll(line[:, :2], 1, axis=0)).T
    return np.column_stack([-y, x]) / np.hypot(x, y).clip(min=1e-9)[:, None]


def turned_round(line: Floats) -> Floats:
    """From the same first point, the other way."""
    return np.roll(line[::-1], 1, axis=0)[:, [0, 1, RIGHT, LEFT]]


def walls_document(outlines: Sequence[Floats], resolution_m: float) -> Json:
    check_extent(np.vstack([np.empty((0, 2)), *outlines]))
    if sum(map(len, outlines)) - len(outlines) > MAX_SEGMENTS:
        raise too_intricate()
    return {"resolution_m": resolution_m, "walls": _rings(outlines)}


def with_loop(document: Json, road: Iterable[Floats], line: Floats, source: str) -> Json:
    numbers = {tuple(ring): number for number, ring in enumerate(document["walls"])}
    left_cm, right_cm = np.rint(line[:, LEFT:].T * 100).astype(int).tolist()
    return document | {
        "road": [numbers.get(tuple(ring), ring) for ring in _rings(road)],
        "loop": {
            "centreline": to_ring(line[:, :2]),
            "left_cm": left_cm,
            "right_cm": right_cm,
            "source": source,
        },
    }


def _rings(outlines: Iterable[Floats]) -> list[list[int]]:
    return [ring for ring in map(to_ring, outlines) if len(ring) >= 6]
