"""What a robot's camera sees: the meshes, the lens and the light."""

import math
from dataclasses import asdict

import numpy as np

from simulation.arena.plan import WALL_HEIGHT_M, Plan
from simulation.arena.rules import Rules
from simulation.camera.model import Lens, Light, Mesh, box, joined, pyramid
from simulation.discipline import Json
from simulation.portable_math import sin_cos

EYE_HEIGHT_M = 0.4  # above the robot's centre, looking level
FOV_DEG = 60
TILE_M = 4
WALL_THICKNESS_M = 0.3

# Only items are yellow or red, and all robots look alike, so that no seat stands out.
YELLOW, RED, BLUE, BLACK = (255, 224, 32), (232, 36, 32), (48, 112, 232), (28, 32, 40)
SKY, WALL, OBSTACLE = (168, 204, 240), (196, 204, 216), (124, 148, 164)
DARK_TILE, LIGHT_TILE = (84, 100, 96), (100, 118, 112)

PYRAMID_SIDE_M, CUBE_SIDE_M = 0.8, 0.65
PYRAMID_MESH = pyramid(PYRAMID_SIDE_M, 0.9, YELLOW)
CUBE_MESH = box(CUBE_SIDE_M, CUBE_SIDE_M, CUBE_SIDE_M, RED)
ROBOT_MESH = joined(
    [
        box(0.24, 0.52, 0.2, BLACK),  # wheels
        box(0.44, 0.4, 0.5, BLUE, taper=0.7).moved(z=0.06),
        box(0.12, 0.22, 0.12, (240, 244, 250)).moved(x=0.17, z=EYE_HEIGHT_M - 0.06),
    ]
)


def venue_mesh(plan: Plan) -> Mesh:
    """The walls, the obstacles and the light tiles. The dark ones are the light's `ground`."""
    east, north, thick = plan.width, plan.depth, WALL_THICKNESS_M
    parts = [
        box(east, thick, WALL_HEIGHT_M, WALL).moved(east / 2, y)
        for y in (-thick / 2, north + thick / 2)
    ]
    parts += [
        box(thick, north + 2 * thick, WALL_HEIGHT_M, WALL).moved(x, north / 2)
        for x in (-thick / 2, east + thick / 2)
    ]
    parts += [
        box(o.width, o.depth, o.height, OBSTACLE).moved(o.x + o.width / 2, o.y + o.depth / 2)
        for o in plan.obstacles
    ]
    for west, south, east, north in light_tiles(plan):
        corners = [(west, south, 0), (east, south, 0), (east, north, 0), (west, north, 0)]
        parts.append(Mesh(corners, range(4), LIGHT_TILE))
    return joined(parts)


def light_tiles(plan: Plan) -> list[tuple[float, float, float, float]]:
    """West, south, east and north of each."""
    return [
        (x, y, min(x + TILE_M, plan.width), min(y + TILE_M, plan.depth))
        for x in range(0, math.ceil(plan.width), TILE_M)
        for y in range(0, math.ceil(plan.depth), TILE_M)
        if (x + y) // TILE_M % 2
    ]


def lens_of(rules: Rules) -> Lens:
    return Lens(rules.image_width, rules.image_height, FOV_DEG, near_m=0.02, far_m=100.0)


def light_of(plan: Plan) -> Light:
    light = plan.light
    north, east = sin_cos(math.radians(light.azimuth))
    up, level = sin_cos(math.radians(light.elevation))

    def lit(colour: tuple[int, int, int], brightness: float) -> tuple[int, int, int]:
        red, green, blue = (min(int(channel * brightness), 255) for channel in colour)
        return red, green, blue

    return Light(
        towards=(east * level, north * level, up),
        ambient=light.ambient,
        diffuse=light.sun,
        sky=lit(SKY, min(light.ambient + light.sun, 1)),
        ground=lit(DARK_TILE, light.ambient + light.sun * up),
    )


def camera_document(plan: Plan, rules: Rules) -> Json:
    """All that the viewer needs to draw a robot's picture again."""
    meshes = {"robot": ROBOT_MESH, "pyramid": PYRAMID_MESH, "cube": CUBE_MESH}
    return {
        "eye_height_m": EYE_HEIGHT_M,
        "lens": asdict(lens_of(rules)),
        "light": {name: np.array(value).tolist() for name, value in vars(light_of(plan)).items()},
        "meshes": {
            name: mesh.document() for name, mesh in (meshes | {"venue": venue_mesh(plan)}).items()
        },
    }
