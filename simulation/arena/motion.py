"""Moves the robots, all at once, so that no seat has the right of way."""

import math

from simulation.arena.state import (
    AHEAD,
    ALIVE,
    BACK,
    HEADINGS,
    LEFT,
    RIGHT,
    ROBOT_RADIUS_M,
    STEP_AHEAD_M,
    STEP_BACK_M,
    Arena,
)
from simulation.kernel import kernel
from simulation.portable_math import TAU, sin_cos
from simulation.records import Record

_SLIDES = 3
_SLACK_M = 1e-9


@kernel
def heading_of(robot: Record) -> float:
    return float(robot.facing * (TAU / HEADINGS))


@kernel
def move_robots(arena: Arena) -> None:
    for seat in range(len(arena.robots)):
        robot = arena.robots[seat]
        robot.dx = robot.dy = 0.0
        if robot.move == LEFT:
            robot.facing = (robot.facing + 1) % HEADINGS
        elif robot.move == RIGHT:
            robot.facing = (robot.facing - 1) % HEADINGS
        elif robot.move in (AHEAD, BACK):
            sin, cos = sin_cos(heading_of(robot))
            step = STEP_AHEAD_M if robot.move == AHEAD else -STEP_BACK_M
            robot.dx, robot.dy = _slide(arena, seat, step * cos, step * sin)
    for seat in range(len(arena.robots)):
        robot = arena.robots[seat]
        robot.x += robot.dx
        robot.y += robot.dy


@kernel
def _slide(arena: Arena, seat: int, dx: float, dy: float) -> tuple[float, float]:
    """What is left of a step once it has slid along all that is in its way."""
    for _ in range(_SLIDES):
        depth, toward_x, toward_y = _deepest_intrusion(arena, seat, dx, dy)
        if depth <= _SLACK_M:
            return dx, dy
        dx, dy = dx - depth * toward_x, dy - depth * toward_y
    return 0.0, 0.0  # it is wedged


@kernel
def _deepest_intrusion(arena: Arena, seat: int, dx: float, dy: float) -> tuple[float, float, float]:
    robot, deepest = arena.robots[seat], (0.0, 0.0, 0.0)
    for index in range(len(arena.boxes)):
        box = arena.boxes[index]
        to_x = min(max(robot.x, box[0]), box[2]) - robot.x
        to_y = min(max(robot.y, box[1]), box[3]) - robot.y
        deepest = _deeper(deepest, to_x, to_y, dx, dy)
    for index in range(len(arena.robots)):
        other = arena.robots[index]
        if index != seat and other.state == ALIVE:
            # Each of two robots stays on its own side of the line midway between them.
            deepest = _deeper(deepest, (other.x - robot.x) / 2, (other.y - robot.y) / 2, dx, dy)
    return deepest


@kernel
def _deeper(
    deepest: tuple[float, float, float], to_x: float, to_y: float, dx: float, dy: float
) -> tuple[float, float, float]:
    """How far a step crosses a barrier whose nearest point is given, and which way that lies."""
    distance = math.sqrt(to_x * to_x + to_y * to_y)
    depth = (dx * to_x + dy * to_y) / distance + ROBOT_RADIUS_M - distance
    return (depth, to_x / distance, to_y / distance) if depth > deepest[0] else deepest
