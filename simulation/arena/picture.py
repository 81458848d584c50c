"""Draws an arena from above."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from simulation.arena import looks
from simulation.arena.motion import heading_of
from simulation.arena.plan import Plan
from simulation.arena.state import ALIVE, PYRAMID, ROBOT_RADIUS_M, TICK_S, Arena
from simulation.arena.world import images
from simulation.learning.canvas import INK, Canvas, seat_colour

_SEEN_PX, _MARGIN_PX = (448, 448), 20
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_TRIANGLE = np.array([(-0.6, -0.45), (0.6, -0.45), (0.0, 0.65)])


def _floor_canvas(plan: Plan, arena: Arena, room: float = 0) -> Canvas:
    """With its items, and room to the east for so many times its longer side."""
    thick = looks.WALL_THICKNESS_M
    low, high = (-thick, -thick), (plan.width + thick, plan.depth + thick)
    canvas = Canvas.fitting(low, np.add(high, (room * max(high), 0)), INK)

    def rectangle(sides: ArrayLike, colour: tuple[int, int, int]) -> None:
        west, south, east, north = np.asarray(sides)
        canvas.polygon([(west, south), (east, south), (east, north), (west, north)], _css(colour))

    rectangle((*low, *high), looks.WALL)
    rectangle((0, 0, plan.width, plan.depth), looks.DARK_TILE)
    for tile in looks.light_tiles(plan):
        rectangle(tile, looks.LIGHT_TILE)
    for box in arena.boxes[len(arena.boxes) - len(plan.obstacles) :]:
        rectangle(box, looks.WALL)
    for item in arena.items[arena.items["away"] == 0]:
        shape, colour = _SQUARE * looks.CUBE_SIDE_M, looks.RED
        if item["kind"] == PYRAMID:
            shape, colour = _TRIANGLE * looks.PYRAMID_SIDE_M, looks.YELLOW
        canvas.polygon(np.add(shape, (item["x"], item["y"])), _css(colour), INK)
    return canvas


def _draw_robots(canvas: Canvas, arena: Arena) -> None:
    for seat, robot in enumerate(arena.robots):
        if robot["state"] == ALIVE:
            place = np.array([robot["x"], robot["y"]])
            for side in (-1, 1):
                edge = heading_of(robot) + side * np.radians(looks.FOV_DEG / 2)
                canvas.line([place, place + 1.5 * np.array([np.cos(edge), np.sin(edge)])], "white")
            # Seat 0's usual colour is a pyramid's.
            canvas.disc(place, ROBOT_RADIUS_M, seat_colour(seat + 1))


def venue_picture(plan: Plan, arena: Arena) -> Image.Image:
    """The items are where one match begins with them."""
    canvas = _floor_canvas(plan, arena)
    margin = looks.WALL_THICKNESS_M
    corners = canvas.pixels([(-margin, plan.depth + margin), (plan.width + margin, -margin)])
    return canvas.image.crop(tuple(np.rint(corners).ravel().tolist()))


def match_picture(plan: Plan, arena: Arena) -> Image.Image:
    """Beside the floor is what the first robot sees."""
    canvas = _floor_canvas(plan, arena, room=0.7)
    _draw_robots(canvas, arena)
    seen = ImageOps.contain(Image.fromarray(images(arena)[0]), _SEEN_PX, Image.Resampling.NEAREST)
    width, height = canvas.image.size
    canvas.image.paste(seen, (width - seen.width - _MARGIN_PX, (height - seen.height) // 2))
    robot = arena.robots[0]
    return canvas.finish(
        f"Lived {robot['lived'] * TICK_S:.1f} s",
        f"Life {robot['life'] * TICK_S:.1f} s",
        f"Pyramids {robot['pyramids']}",
        f"Cubes {robot['cubes']}",
    )


def _css(colour: tuple[int, int, int]) -> str:
    return f"#{bytes(colour).hex()}"
