"""An independent renderer: a ray through every pixel, against every triangle."""

import numpy as np
from scipy.spatial.transform import Rotation


def rotation(yaw, pitch, roll):
    return Rotation.from_euler("ZYX", [yaw, -pitch, roll])


def cast(placed, lens, light, eye, facing):
    """`placed` holds a mesh, its position and its yaw, pitch and roll for each thing."""
    focal = lens.width / 2 / np.tan(np.radians(lens.fov_deg) / 2)
    rows, columns = np.indices((lens.height, lens.width)).reshape(2, -1) + 0.5
    local = [
        np.ones(len(rows)),
        (lens.width / 2 - columns) / focal,
        (lens.height / 2 - rows) / focal,
    ]
    rays = rotation(*facing).apply(np.transpose(local))
    image = np.where(rays[:, 2:] > 0, light.sky, light.ground)
    depths = np.full(len(rays), float(lens.far_m))
    sun = np.divide(light.towards, np.linalg.norm(light.towards))
    for mesh, position, angles in placed:
        points = rotation(*angles).apply(mesh.vertices) + position - eye
        for (a, b, c, d), colour in zip(points[mesh.faces], mesh.colours, strict=True):
            for first, second in (b - a, c - a), (c - a, d - a):
                normal = np.cross(first, second)
                if normal @ a >= -1e-12:
                    continue
                u, v, depth = _hits(rays, a, first, second)
                hit = (u >= 0) & (v >= 0) & (u + v <= 1) & (depth >= lens.near_m) & (depth < depths)
                lit = light.ambient + light.diffuse * max(0, normal @ sun / np.linalg.norm(normal))
                depths[hit], image[hit] = depth[hit], np.minimum(colour * lit, 255)
    return image.reshape(lens.height, lens.width, 3)


def _hits(rays, corner, first, second):
    """By Cramer's rule: corner + u * first + v * second = depth * ray."""
    normal = np.cross(first, second)
    with np.errstate(divide="ignore", invalid="ignore"):
        scale = 1 / (rays @ normal)
        u, v = rays @ np.cross(second, corner), rays @ np.cross(corner, first)
        return u * scale, v * scale, (corner @ normal) * scale
