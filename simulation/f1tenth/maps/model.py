"""A map as venues and replays keep it, and as a race reads it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator
from pydantic_core import from_json, to_json

from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.validation import Strict, validated

MM_PER_M = 1000
MAX_SEGMENTS = 100_000
MAX_POINTS = 50_000
MAX_EXTENT_M = 2000
MAX_COORDINATE_M = 100_000
MAX_BRIDGES = 64
MAX_WALLS_M = 500_000  # all together; they are cut into a piece for each metre
MIN_LAP_M = 8
STEPS_M = (0.2, 0.5)  # the least and the most from one point of a centreline to the next

Floats = NDArray[np.float64]
Millimetres = Annotated[int, Field(ge=-MAX_COORDINATE_M * MM_PER_M, le=MAX_COORDINATE_M * MM_PER_M)]
Room = Annotated[int, Field(ge=0, le=MAX_EXTENT_M * 100)]
# The first point's x and y, then the step to each next one. The last point joins the first.
Ring = Annotated[list[Millimetres], Field(min_length=6, max_length=2 * MAX_SEGMENTS)]


def to_ring(points: Floats) -> list[int]:
    """Without the points that rounding makes equal to the next, round the loop."""
    whole = np.rint(points * MM_PER_M).astype(np.int64)
    whole = whole[(whole != np.roll(whole, -1, axis=0)).any(axis=1)]
    return np.diff(whole, axis=0, prepend=0).ravel().tolist()


def points_of(ring: list[int]) -> Floats:
    return np.array(ring, np.int64).reshape(-1, 2).cumsum(axis=0) / MM_PER_M


def legs_m(points: Floats) -> Floats:
    """From each point of a loop to the next."""
    x, y = (np.roll(points[:, :2], -1, axis=0) - points[:, :2]).T
    return np.sqrt(x * x + y * y)


def area_m2(points: Floats) -> float:
    """Positive if the loop runs anticlockwise."""
    x, y = (points[:, :2] - points[0, :2]).T
    return float((x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2)


class Loop(Strict):
    centreline: Ring  # from the start line, in driving direction
    left_cm: list[Room] = Field(max_length=MAX_POINTS)
    right_cm: list[Room]
    source: str = Field(max_length=300)
    bridges: list[tuple[int, int]] = Field(default=[], max_length=MAX_BRIDGES)  # legs that cross

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not len(self.centreline) == 2 * len(self.left_cm) == 2 * len(self.right_cm):
            raise ValueError("each point needs an x, a y and two widths")
        if any(not 0 <= one < other < len(self.left_cm) for one, other in self.bridges):
            raise ValueError("a bridge names a leg that is not there")
        return self


class Document(Strict):
    description: str = Field(default="", max_length=500)
    resolution_m: float = Field(gt=0, le=1)
    walls: list[Ring] = Field(max_length=MAX_SEGMENTS)  # with free space on the left
    # The outlines of the floor that is drawn. A number stands for that ring of `walls`.
    road: list[int | Ring] = Field(default=[], max_length=MAX_SEGMENTS)
    loop: Loop | None = None
    why_no_loop: str = Field(default="It has no centreline.", max_length=1000)

    @property
    def road_rings(self) -> list[list[int]]:
        return [self.walls[ring] if isinstance(ring, int) else ring for ring in self.road]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if any(isinstance(ring, int) and not 0 <= ring < len(self.walls) for ring in self.road):
            raise ValueError("the road names a wall that is not there")
        for rings in (self.walls, self.road_rings):
            if any(len(ring) % 2 for ring in rings):
                raise ValueError("each point needs an x and a y")
            if sum(map(len, rings)) > 2 * MAX_SEGMENTS:
                raise ValueError(f"its outlines have over {MAX_SEGMENTS:,} segments")
        return self


@dataclass(frozen=True, eq=False)
class Map:
    """In metres. The arrays along the centreline are empty if it has no loop."""

    document: Document
    walls: Floats  # a row of x0, y0, x1, y1 for each segment, with free space on its left
    centreline: Floats  # closed, without repeating its first point
    left_m: Floats
    right_m: Floats
    distances_m: Floats  # along the centreline to each point, and on to the first again

    @property
    def resolution_m(self) -> float:
        return self.document.resolution_m

    @property
    def length_m(self) -> float:
        return float(self.distances_m[-1])

    @property
    def has_loop(self) -> bool:
        return self.document.loop is not None

    @property
    def bridges(self) -> list[tuple[int, int]]:
        """The pairs of the centreline's legs that cross at different heights."""
        return self.document.loop.bridges if self.document.loop else []

    def require_loop(self) -> None:
        if not self.has_loop:
            raise BadInput(self.document.why_no_loop)

    @cached_property
    def start(self) -> tuple[float, float, float]:
        """x, y and yaw: on the first point, facing the second."""
        from simulation.portable_math import atan2

        self.require_loop()
        (x, y), (next_x, next_y) = self.centreline[:2].tolist()
        return x, y, atan2(next_y - y, next_x - x)

    @property
    def start_shown(self) -> tuple[float, float, float]:
        """For people, who need not wait for the compiler that the exact one loads."""
        self.require_loop()
        (x, y), (next_x, next_y) = self.centreline[:2].tolist()
        return x, y, round(math.atan2(next_y - y, next_x - x), 4)


def map_of(venue: Venue) -> Map:
    return _built(to_json(venue.document))


@lru_cache(maxsize=16)
def _built(stored: bytes) -> Map:
    document = validated(Document, from_json(stored), "The map")
    rings = [points_of(ring) for ring in document.walls]
    segments = [np.hstack([ring, np.roll(ring, -1, axis=0)]) for ring in rings]
    walls = np.vstack([np.empty((0, 4)), *segments])
    loop = document.loop
    centreline = points_of(loop.centreline if loop else [])
    floors = [points_of(ring) for ring in document.road if isinstance(ring, list)]
    check_extent(np.vstack([walls[:, :2], centreline, *floors]))
    check_wall_length(walls)
    steps_m = legs_m(centreline)
    if (walls[:, :2] == walls[:, 2:]).all(axis=1).any():
        raise BadInput("The map has a wall of no length.")
    if loop and not (steps_m.min() > 0 and steps_m.max() <= 2 * STEPS_M[1]):
        raise BadInput("The map's centreline repeats a point or has a gap.")
    if loop and steps_m.sum() < MIN_LAP_M:
        raise BadInput(f"A lap must be at least {MIN_LAP_M} m long, not {steps_m.sum():.1f} m.")
    left_m, right_m = np.array([loop.left_cm, loop.right_cm] if loop else [[], []]) / 100
    return Map(document, walls, centreline, left_m, right_m, np.append(0, steps_m.cumsum()))


def check_wall_length(walls: Floats) -> None:
    if np.hypot(*(walls[:, 2:] - walls[:, :2]).T).sum() > MAX_WALLS_M:
        raise BadInput(f"The map's walls are over {MAX_WALLS_M // 1000} km long together.")


def check_extent(points: Floats) -> None:
    if len(points) and not np.abs(points).max() <= MAX_COORDINATE_M:
        raise BadInput(f"The map lies over {MAX_COORDINATE_M // 1000} km from its origin.")
    if len(points) and np.ptp(points, axis=0).max() > MAX_EXTENT_M:
        raise BadInput(f"The map is over {MAX_EXTENT_M:,} m across. Check its scale.")
