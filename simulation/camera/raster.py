"""Fills faces into the canvas.

A face is where five linear functions of column and row are all positive: one for each edge, from
the plane through it and the eye, and one for the near plane. So no face is ever cut up, and two
faces that share an edge work out the very same boundary, which leaves no crack.

A pixel of the canvas is one integer, its nearness above its colour, so the larger one wins.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel

Vector = tuple[float, float, float]
Boundary = tuple[float, float, bool]

COLOUR_BITS = 24
NEAREST = float(2**37)  # the nearness of the near plane; it falls as one over the depth
_EVERYWHERE = (0.0, -1.0, True)


@kernel
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def ceiling_within(value: float, most: int) -> int:
    value = value if value > 0.0 else 0.0
    return math.ceil(value if value < most else float(most))


@kernel
def boundary(line: Vector) -> Boundary:
    """Where `line . (column, row, 1)` is positive: columns per row, the column at row 0, and
    whether it is to the right of that."""
    per_column = line[0]
    if per_column == 0.0:
        if line[1] == 0.0 and line[2] >= 0.0:
            return _EVERYWHERE
        per_column = math.copysign(1e-60, line[1])
    scale = -1 / per_column
    return line[1] * scale, line[2] * scale, per_column > 0.0


@kernel
def _narrowed(left: float, right: float, edge: Boundary, row: int) -> tuple[float, float]:
    column = edge[0] * row + edge[1]
    new_left = column if edge[2] else -1.0
    new_right = 1e9 if edge[2] else column
    return new_left if new_left > left else left, new_right if new_right < right else right


@kernel
def _whole_nearness(nearness: float) -> int:
    nearness = nearness if nearness > -NEAREST else -NEAREST
    return int(nearness if nearness < NEAREST else NEAREST) << COLOUR_BITS


@kernel
def fill(
    canvas: NDArray[np.int64],
    optics: Any,
    corners: tuple[Vector, Vector, Vector, Vector],
    plane: Vector,
    rows: tuple[int, int],
    colour: int,
) -> None:
    """`plane . (column, row, 1)` is the face's nearness."""
    a, b, c, d = corners
    ab, bc = boundary(cross(b, a)), boundary(cross(c, b))
    cd, da = boundary(cross(d, c)), boundary(cross(a, d))
    near = boundary((-plane[0], -plane[1], NEAREST - plane[2]))
    step = _whole_nearness(plane[0])
    width = optics.width
    for row in range(rows[0], rows[1]):
        left, right = _narrowed(0.0, float(width), ab, row)
        left, right = _narrowed(left, right, bc, row)
        left, right = _narrowed(left, right, cd, row)
        left, right = _narrowed(left, right, da, row)
        left, right = _narrowed(left, right, near, row)
        if left < right:
            first = math.ceil(left)
            pixel = _whole_nearness(plane[0] * first + plane[1] * row + plane[2]) + colour
            start = row * width
            for at in range(np.uint64(start + first), np.uint64(start + math.ceil(right))):
                canvas[at] = max(canvas[at], pixel)
                pixel += step


@kernel
def clear(canvas: NDArray[np.int64], optics: Any, skyward: Vector) -> None:
    """Sky where `skyward . (column, row, 1)` is positive, else ground, on the far plane."""
    far = _whole_nearness(NEAREST * optics.near_m / optics.far_m)
    per_row, at_top, sky_is_right = boundary(skyward)
    left = far + (optics.ground if sky_is_right else optics.sky)
    right = far + (optics.sky if sky_is_right else optics.ground)
    width = optics.width
    for row in range(optics.height):
        horizon = ceiling_within(per_row * row + at_top, width)
        for column in range(width):
            canvas[np.uint64(row * width + column)] = left if column < horizon else right


@kernel
def develop(canvas: NDArray[np.int64], pixels: NDArray[np.uint8]) -> None:
    for at in range(len(canvas)):
        colour = canvas[at]
        pixels[3 * at] = colour & 255
        pixels[3 * at + 1] = (colour >> 8) & 255
        pixels[3 * at + 2] = (colour >> 16) & 255
