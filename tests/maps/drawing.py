"""Draws small ROS maps. The ordinary one is a ring of radius 4 m, 2 m wide, round (0, -4)."""

import io
import math

import numpy as np
from PIL import Image

from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.maps.model import map_of
from tests.readers.packing import zipped

CELL_M = 0.1
LAP_M = 2 * math.pi * 4
YAML = """\
image: ring.png
resolution: 0.1
origin: [-7.0, -11.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""
# Of each pixel's middle, with the top row first.
X, Y = np.meshgrid(np.arange(-6.95, 7, CELL_M), np.arange(2.95, -11, -CELL_M))
RADIUS = np.hypot(X, Y + 4)


def ring(*, floor=254, wall=0, beyond=255):
    off_m = abs(RADIUS - 4)
    return np.select([off_m < 1, off_m < 1.2], [floor, wall], beyond).astype(np.uint8)


def box(x0, y0, x1, y1):
    return (x0 < X) & (x1 > X) & (y0 < Y) & (y1 > Y)


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(data, kind, **options)
    return data.getvalue()


def table(radius_m=4.0, *, centre=(0, -4), widths=", 0.9, 0.8", count=70):
    """Anticlockwise, from the point furthest east."""
    angles = np.linspace(0, math.tau, count, endpoint=False)
    points = centre + radius_m * np.column_stack([np.cos(angles), np.sin(angles)])
    header = "# x_m, y_m, w_tr_right_m, w_tr_left_m\n" if widths else ""
    return header + "".join(f"{x:.4f}, {y:.4f}{widths}\n" for x, y in points)


def ring_files(greys=None, yaml=YAML):
    return {"ring.yaml": yaml, "ring.png": encoded(ring() if greys is None else greys)}


def uploaded(files):
    return DISCIPLINE.read_venue("upload.zip", zipped(files))


def read(greys=None, yaml=YAML):
    return map_of(uploaded(ring_files(greys, yaml)))


def ranges_m(walls, x, y, angles):
    """To the nearest wall that faces the point."""
    along = np.column_stack([np.cos(angles), np.sin(angles)])[:, None]
    starts, spans = walls[:, :2] - [x, y], walls[:, 2:] - walls[:, :2]

    def cross(a, b):
        return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]

    facing = cross(along, spans)
    with np.errstate(all="ignore"):
        reach_m, share = cross(starts, spans) / facing, cross(starts, along) / facing
    is_hit = (facing > 0) & (reach_m > 0) & (share >= 0) & (share <= 1)
    return np.where(is_hit, reach_m, np.inf).min(axis=1)
