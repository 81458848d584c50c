"""Takes a picture: projects the things in sight, shades their faces and has them filled."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.camera.raster import (
    NEAREST,
    Vector,
    ceiling_within,
    clear,
    cross,
    develop,
    dot,
    fill,
)
from simulation.camera.view import View
from simulation.kernel import kernel
from simulation.portable_math import sin_cos

Matrix = tuple[Vector, Vector, Vector]

_SLACK = 1e-6  # of a pixel, so that a face's edges decide what it covers, and never its bounds


@kernel
def axes(yaw: float, pitch: float, roll: float) -> Matrix:
    """Ahead, left and up."""
    sin_y, cos_y = sin_cos(yaw)
    if pitch == 0.0 and roll == 0.0:
        return (cos_y, sin_y, 0.0), (-sin_y, cos_y, 0.0), (0.0, 0.0, 1.0)
    sin_p, cos_p = sin_cos(pitch)
    sin_r, cos_r = sin_cos(roll)
    ahead = (cos_y * cos_p, sin_y * cos_p, sin_p)
    left = _mix((-sin_y, cos_y, 0.0), cos_r, (-cos_y * sin_p, -sin_y * sin_p, cos_p), sin_r)
    return ahead, left, cross(ahead, left)


@kernel
def _mix(a: Vector, of_a: float, b: Vector, of_b: float) -> Vector:
    return a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b


@kernel
def _times(rows: Matrix, vector: Vector) -> Vector:
    return dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)


@kernel
def render(view: View, eye: Vector, facing: Vector, pixels: NDArray[np.uint8]) -> None:
    """What is seen from `eye`, with the yaw, pitch and roll in `facing`. It goes to the first
    height x width x 3 bytes of `pixels`, which is flat: red, green and blue, from the top left."""
    optics = view.optics[0]
    ahead, left, up = axes(facing[0], facing[1], facing[2])
    focal, middle_x, middle_y = optics.focal, (optics.width - 1) / 2, (optics.height - 1) / 2
    # From the world to a column and a row, each times the depth, and the depth.
    camera = _mix(ahead, middle_x, left, -focal), _mix(ahead, middle_y, up, -focal), ahead
    at_top_left = ahead[2] * focal + left[2] * middle_x + up[2] * middle_y
    clear(view.canvas, optics, (-left[2], -up[2], at_top_left))
    reach_x = math.sqrt(focal * focal + middle_x * middle_x)
    reach_y = math.sqrt(focal * focal + middle_y * middle_y)
    sun = optics.sun[0], optics.sun[1], optics.sun[2]
    for index in range(len(view.things)):
        thing = view.things[index]
        if not thing.shown:
            continue
        own, lit_from = camera, sun
        if thing.yaw != 0.0 or thing.pitch != 0.0 or thing.roll != 0.0:
            turned = axes(thing.yaw, thing.pitch, thing.roll)
            own = _times(turned, camera[0]), _times(turned, camera[1]), _times(turned, camera[2])
            lit_from = _times(turned, sun)
        origin = _times(camera, (thing.x - eye[0], thing.y - eye[1], thing.z - eye[2]))
        x, y, depth = _seen(own, origin, thing.centre)
        if (
            -thing.radius < depth < optics.far_m + thing.radius
            and abs(x - middle_x * depth) < middle_x * depth + reach_x * thing.radius
            and abs(y - middle_y * depth) < middle_y * depth + reach_y * thing.radius
        ):
            _project(view, thing, own, origin)
            for face in range(thing.first_face, thing.first_face + thing.face_count):
                _draw(view, view.faces[face], lit_from)
    develop(view.canvas, pixels)


@kernel
def _seen(own: Matrix, origin: Vector, point: NDArray[np.float64]) -> Vector:
    x, y, depth = _times(own, (point[0], point[1], point[2]))
    return x + origin[0], y + origin[1], depth + origin[2]


@kernel
def _project(view: View, thing: Any, own: Matrix, origin: Vector) -> None:
    for index in range(thing.vertex_count):
        x, y, depth = _seen(own, origin, view.vertices[thing.first_vertex + index])
        vertex, scale = view.projected[index], 1 / depth
        vertex.x, vertex.y, vertex.depth = x, y, depth
        vertex.column, vertex.row = x * scale, y * scale


@kernel
def _bounds_beyond(near_m: float, projected: NDArray[Any], face: Any) -> tuple[float, ...]:
    """The least and greatest column and row of the part of a face that is beyond the near plane."""
    left, right, top, bottom = math.inf, -math.inf, math.inf, -math.inf
    for corner in range(4):
        a, b = projected[face.corners[corner]], projected[face.corners[(corner + 1) & 3]]
        if a.depth >= near_m:
            left, right = min(left, a.column), max(right, a.column)
            top, bottom = min(top, a.row), max(bottom, a.row)
        if (a.depth >= near_m) != (b.depth >= near_m):
            along = (near_m - a.depth) / (b.depth - a.depth)
            column, row = (a.x + (b.x - a.x) * along) / near_m, (a.y + (b.y - a.y) * along) / near_m
            left, right = min(left, column), max(right, column)
            top, bottom = min(top, row), max(bottom, row)
    return left, right, top, bottom


@kernel
def _draw(view: View, face: Any, sun: Vector) -> None:
    optics, projected = view.optics[0], view.projected
    p, q = projected[face.corners[0]], projected[face.corners[1]]
    r, s = projected[face.corners[2]], projected[face.corners[3]]
    if min(p.depth, q.depth, r.depth, s.depth) >= optics.near_m:
        left = min(p.column, q.column, r.column, s.column)
        right = max(p.column, q.column, r.column, s.column)
        top, bottom = min(p.row, q.row, r.row, s.row), max(p.row, q.row, r.row, s.row)
    else:
        left, right, top, bottom = _bounds_beyond(optics.near_m, projected, face)
    first_row = ceiling_within(top - _SLACK, optics.height)
    end_row = ceiling_within(bottom + _SLACK, optics.height)
    if first_row >= end_row:
        return
    if ceiling_within(left - _SLACK, optics.width) >= ceiling_within(right + _SLACK, optics.width):
        return
    a, b, c, d = (p.x, p.y, p.depth), (q.x, q.y, q.depth), (r.x, r.y, r.depth), (s.x, s.y, s.depth)
    normal = cross(_mix(d, 1.0, b, -1.0), _mix(c, 1.0, a, -1.0))
    offset = dot(normal, a)
    if offset > 0.0:  # its front is towards the eye
        scale = NEAREST * optics.near_m / offset
        plane = normal[0] * scale, normal[1] * scale, normal[2] * scale
        colour = _shaded(face, optics.ambient, sun)
        fill(view.canvas, optics, (a, b, c, d), plane, (first_row, end_row), colour)


@kernel
def _shaded(face: Any, ambient: float, sun: Vector) -> int:
    light = face.normal[0] * sun[0] + face.normal[1] * sun[1] + face.normal[2] * sun[2]
    light = ambient + max(light, 0.0)
    colour = 0
    for channel in range(3):
        colour |= min(int(face.colour[channel] * light), 255) << (8 * channel)
    return colour
