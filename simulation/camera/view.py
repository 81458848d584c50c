"""Packs meshes, a lens and a light into the arrays that the renderer reads."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.camera.model import Lens, Light, Mesh, joined
from simulation.portable_math import sin_cos

OPTICS = np.dtype(
    [
        *((name, "i8") for name in ("width", "height", "sky", "ground")),
        *((name, "f8") for name in ("focal", "near_m", "far_m", "ambient")),
        ("sun", "f8", 3),  # towards it, as long as its light is strong
    ],
    align=True,
)
FACE = np.dtype([("corners", "u4", 4), ("normal", "f4", 3), ("colour", "u1", 3)], align=True)
THING = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "z", "yaw", "pitch", "roll")),
        ("centre", "f8", 3),  # of a ball round its mesh
        ("radius", "f8"),
        *((name, "u4") for name in ("first_vertex", "vertex_count", "first_face", "face_count")),
        ("shown", "?"),
    ],
    align=True,
)
# A vertex as the camera sees it. Pixels' centres are at whole columns and rows.
PROJECTED = np.dtype([(name, "f8") for name in ("x", "y", "depth", "column", "row")])


class View(NamedTuple):
    """Set a thing's `x`, `y`, `z`, `yaw`, `pitch`, `roll` and `shown` at will. Yaw turns its nose
    to the left, pitch lifts its nose, and roll lifts its left side."""

    things: NDArray[Any]
    vertices: NDArray[np.float64]
    faces: NDArray[Any]
    optics: NDArray[Any]
    projected: NDArray[Any]  # scratch
    canvas: NDArray[np.int64]  # scratch


def new_view(meshes: Sequence[Mesh], lens: Lens, light: Light) -> View:
    """A thing for each mesh, in their order, shown at the origin."""
    whole = joined(meshes)
    faces = np.zeros(len(whole.faces), FACE)
    faces["corners"] = np.concatenate([mesh.faces for mesh in meshes])
    a, b, c, d = whole.vertices[whole.faces.T]
    normals = np.cross(c - a, d - b)
    faces["normal"] = normals / np.maximum(_lengths(normals), 1e-30)[:, None]
    faces["colour"] = whole.colours

    things = np.zeros(len(meshes), THING)
    things["shown"] = True
    things["vertex_count"] = [len(mesh.vertices) for mesh in meshes]
    things["face_count"] = [len(mesh.faces) for mesh in meshes]
    things["first_vertex"][1:] = things["vertex_count"][:-1].cumsum()
    things["first_face"][1:] = things["face_count"][:-1].cumsum()
    low = np.minimum.reduceat(whole.vertices, things["first_vertex"])
    high = np.maximum.reduceat(whole.vertices, things["first_vertex"])
    things["centre"], things["radius"] = (low + high) / 2, _lengths(high - low) / 2
    return View(
        things=things,
        vertices=whole.vertices,
        faces=faces,
        optics=_optics(lens, light),
        projected=np.zeros(things["vertex_count"].max(), PROJECTED),
        canvas=np.zeros(lens.width * lens.height, np.int64),
    )


def another_view(view: View) -> View:
    """Of the same meshes, for another world, which may be rendered at the same time."""
    own = {name: getattr(view, name).copy() for name in ("things", "projected", "canvas")}
    return view._replace(**own)


def _lengths(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    x, y, z = vectors.T
    return np.sqrt(x * x + y * y + z * z)


def _optics(lens: Lens, light: Light) -> NDArray[Any]:
    optics = np.zeros(1, OPTICS)
    sin, cos = sin_cos(math.radians(lens.fov_deg) / 2)
    optics["width"], optics["height"] = lens.width, lens.height
    optics["focal"] = lens.width / 2 * cos / sin
    optics["near_m"], optics["far_m"] = lens.near_m, lens.far_m
    towards = np.array(light.towards, np.float64)
    optics["ambient"], optics["sun"] = light.ambient, towards * (light.diffuse / _lengths(towards))
    optics["sky"] = int.from_bytes(bytes(light.sky), "little")
    optics["ground"] = int.from_bytes(bytes(light.ground), "little")
    return optics
