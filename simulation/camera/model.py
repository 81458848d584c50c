"""What there is to see, and what it is seen with. Metres, with z up; a mesh's nose points along +x.

Whoever calls these gives numbers that are the same on every processor, and gets such numbers back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Colour = tuple[int, int, int]
Point = tuple[float, float, float]

_BOX_FACES = [(4, 5, 6, 7), (3, 2, 1, 0), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)]
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]


class Mesh:
    """Flat, convex faces of four corners, which run anticlockwise as seen from the one side that
    shows. A triangle repeats its last corner. `colours` has one for each face, or one for all."""

    def __init__(self, vertices: ArrayLike, faces: ArrayLike, colours: ArrayLike) -> None:
        self.vertices: NDArray[np.float64] = np.array(vertices, np.float64).reshape(-1, 3)
        self.faces: NDArray[np.intp] = np.array(faces, np.intp).reshape(-1, 4)
        self.colours = np.broadcast_to(np.array(colours, np.uint8), (len(self.faces), 3))
        if not ((self.faces >= 0) & (self.faces < len(self.vertices))).all():
            raise ValueError("A face names a vertex that the mesh does not have.")

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return Mesh(self.vertices + np.array([x, y, z]), self.faces, self.colours)

    def document(self) -> dict[str, Any]:
        return {name: array.tolist() for name, array in vars(self).items()}


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    return Mesh(
        np.concatenate([mesh.vertices for mesh in meshes]),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=True)]),
        np.concatenate([mesh.colours for mesh in meshes]),
    )


def box(length: float, width: float, height: float, colour: Colour, taper: float = 1) -> Mesh:
    """It stands on z = 0, centred on the origin. Its top is `taper` times the size of its base."""
    base = [(x * length, y * width, 0.0) for x, y in _SQUARE]
    return Mesh(base + [(x * taper, y * taper, height) for x, y, _ in base], _BOX_FACES, colour)


def pyramid(side: float, height: float, colour: Colour) -> Mesh:
    """It stands on z = 0, centred on the origin."""
    vertices = [*((x * side, y * side, 0.0) for x, y in _SQUARE), (0.0, 0.0, height)]
    return Mesh(vertices, [(3, 2, 1, 0), *((i, (i + 1) % 4, 4, 4) for i in range(4))], colour)


@dataclass(frozen=True)
class Lens:
    """A pinhole with square pixels. A pixel shows what the ray through its centre meets first
    between two planes, `near_m` and `far_m` ahead."""

    width: int
    height: int
    fov_deg: float  # from the left edge to the right
    near_m: float
    far_m: float


@dataclass(frozen=True)
class Light:
    """A face shows its colour times `ambient + diffuse * max(0, normal . towards)`, rounded down
    and at most 255. Where no face shows there is `sky`, or below the horizon `ground`."""

    towards: Point  # the sun, of any length
    ambient: float
    diffuse: float
    sky: Colour
    ground: Colour
