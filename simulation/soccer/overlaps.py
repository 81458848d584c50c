"""Finds where bodies touch each other and the walls, and moves apart those that overlap.

No speed changes here. Each function takes the number of contacts so far, and gives the new number.
"""

import math

from simulation.kernel import kernel
from simulation.portable_math import clamp
from simulation.records import Record
from simulation.soccer.state import BALL_RADIUS_M, ROBOT_M, WALL, Table

HALF_M = ROBOT_M / 2
REACH_M = HALF_M * math.sqrt(2)  # from a robot's centre to its corners
TOUCH_M = 0.0003  # a smaller gap is a contact
SETTLED_M = 0.0002
MOST_PASSES = 40
_ENDLESS_M = 100.0
# A robot is about a ninth as easy to move as the ball, but then a squeezed ball would need
# hundreds of passes to make room for itself.
_BALLS_SHARE = 0.7


@kernel
def separate(table: Table) -> int:
    """Gives the number of contacts. The walls have the last word, so nothing is left in one."""
    bodies = table.bodies
    ball = len(bodies) - 1
    count = 0
    for _ in range(MOST_PASSES):
        count, deepest = 0, 0.0
        for first in range(ball):
            for second in range(first + 1, ball):
                if _are_near(bodies[first], bodies[second], 2 * REACH_M + TOUCH_M):
                    count, depth = _robot_on_robot(table, count, first, second)
                    deepest = max(deepest, depth)
            if _are_near(bodies[first], bodies[ball], REACH_M + BALL_RADIUS_M + TOUCH_M):
                count, depth = _ball_on_robot(table, count, first, ball)
                deepest = max(deepest, depth)
        for index in range(ball + 1):
            count, depth = _on_walls(table, count, index)
            deepest = max(deepest, depth)
        if deepest < SETTLED_M:
            break
    return count


@kernel
def _are_near(first: Record, second: Record, distance: float) -> bool:
    dx, dy = second.x - first.x, second.y - first.y
    return dx * dx + dy * dy < distance * distance


@kernel
def _note(
    table: Table, count: int, first: int, second: int, x: float, y: float, nx: float, ny: float
) -> int:
    contact = table.contacts[count]
    contact.first, contact.second = first, second
    contact.x, contact.y, contact.nx, contact.ny = x, y, nx, ny
    return count + 1


@kernel
def _shift(body: Record, nx: float, ny: float, distance: float) -> None:
    body.x += nx * distance
    body.y += ny * distance


@kernel
def _extent(robot: Record, nx: float, ny: float) -> float:
    """How far it reaches from its centre in a direction."""
    return HALF_M * (abs(robot.cos * nx + robot.sin * ny) + abs(robot.cos * ny - robot.sin * nx))


@kernel
def _side_towards(robot: Record, dx: float, dy: float) -> tuple[float, float]:
    """The outward normal of the side that faces most nearly this way."""
    ahead, across = robot.cos * dx + robot.sin * dy, robot.cos * dy - robot.sin * dx
    if abs(ahead) >= abs(across):
        return (robot.cos, robot.sin) if ahead > 0 else (-robot.cos, -robot.sin)
    return (-robot.sin, robot.cos) if across > 0 else (robot.sin, -robot.cos)


@kernel
def _note_side(
    table: Table, count: int, first: int, second: int, face: tuple[float, ...], reach: float
) -> int:
    """Where robot `second` lies on a face: x and y of its middle, and its normal. The face runs
    for `reach` each way."""
    robot = table.bodies[second]
    x, y, nx, ny = face
    sx, sy = _side_towards(robot, -nx, -ny)
    mid_x, mid_y = robot.x + sx * HALF_M - x, robot.y + sy * HALF_M - y
    mid_along, mid_gap = mid_y * nx - mid_x * ny, mid_x * nx + mid_y * ny
    half_along = -HALF_M * (sx * nx + sy * ny)
    slope = (sy * nx - sx * ny) / (sx * nx + sy * ny)
    for end in (-half_along, half_along):
        along = clamp(mid_along + end, -reach, reach)
        if mid_gap - slope * (along - mid_along) < TOUCH_M:
            count = _note(table, count, first, second, x - ny * along, y + nx * along, nx, ny)
    return count


@kernel
def _robot_on_robot(table: Table, count: int, first: int, second: int) -> tuple[int, float]:
    one, other = table.bodies[first], table.bodies[second]
    dx, dy = other.x - one.x, other.y - one.y
    nx, ny = _side_towards(one, dx, dy)
    mx, my = _side_towards(other, -dx, -dy)
    apart = nx * dx + ny * dy
    if -(mx * dx + my * dy) > apart:
        first, second, nx, ny, apart = second, first, mx, my, -(mx * dx + my * dy)
        one, other = other, one
    depth = HALF_M + _extent(other, nx, ny) - apart
    if depth > 0:
        _shift(one, nx, ny, -depth / 2)
        _shift(other, nx, ny, depth / 2)
    if depth > -TOUCH_M:
        face = one.x + nx * HALF_M, one.y + ny * HALF_M, nx, ny
        count = _note_side(table, count, first, second, face, HALF_M)
    return count, depth


@kernel
def _ball_on_robot(table: Table, count: int, first: int, second: int) -> tuple[int, float]:
    robot, ball = table.bodies[first], table.bodies[second]
    dx, dy = ball.x - robot.x, ball.y - robot.y
    nx, ny = _side_towards(robot, dx, dy)
    gap, along = dx * nx + dy * ny - HALF_M, dy * nx - dx * ny
    beyond = along - clamp(along, -HALF_M, HALF_M)
    if beyond:  # a corner is nearest
        distance = math.sqrt(gap * gap + beyond * beyond)
        nx, ny = (nx * gap - ny * beyond) / distance, (ny * gap + nx * beyond) / distance
        gap = distance
    depth = BALL_RADIUS_M - gap
    if depth > 0:
        _shift(robot, nx, ny, -depth * (1 - _BALLS_SHARE))
        _shift(ball, nx, ny, depth * _BALLS_SHARE)
    if depth > -TOUCH_M:
        x, y = ball.x - nx * BALL_RADIUS_M, ball.y - ny * BALL_RADIUS_M
        count = _note(table, count, first, second, x, y, nx, ny)
    return count, depth


@kernel
def _on_walls(table: Table, count: int, index: int) -> tuple[int, float]:
    """Only the walls of its own quarter can touch a body."""
    pitch, body = table.pitch[0], table.bodies[index]
    x, y = abs(body.x), abs(body.y)
    to_side, to_end = pitch.half_width - y, pitch.half_length - x
    near = REACH_M + TOUCH_M
    if min(to_side, to_end) > near + pitch.corner:
        return count, 0.0
    sx, sy = math.copysign(1.0, body.x), math.copysign(1.0, body.y)
    deepest = 0.0
    if to_end < near and y > pitch.half_goal - near:
        count, deepest = _on_goal_post(table, count, index, sx, sy)
    diagonal = math.sqrt(0.5)
    corner = (pitch.half_length + pitch.half_width - pitch.corner) * diagonal
    for nx, ny, distance in (
        (0.0, -sy, pitch.half_width),
        (-sx, 0.0, pitch.half_length + pitch.goal_depth),
        (-sx * diagonal, -sy * diagonal, corner if y > pitch.half_goal else _ENDLESS_M),
    ):
        if distance + body.x * nx + body.y * ny < near:
            face = -nx * distance, -ny * distance, nx, ny
            count, depth = _on_face(table, count, index, face)
            deepest = max(deepest, depth)
    return count, deepest


@kernel
def _on_face(table: Table, count: int, index: int, face: tuple[float, ...]) -> tuple[int, float]:
    body, is_ball = table.bodies[index], index == len(table.bodies) - 1
    x, y, nx, ny = face
    extent = BALL_RADIUS_M if is_ball else _extent(body, nx, ny)
    depth = extent - (body.x - x) * nx - (body.y - y) * ny
    _shift(body, nx, ny, max(depth, 0.0))
    if depth <= -TOUCH_M:
        return count, depth
    if is_ball:
        x, y = body.x - nx * extent, body.y - ny * extent
        return _note(table, count, WALL, index, x, y, nx, ny), depth
    return _note_side(table, count, WALL, index, face, _ENDLESS_M), depth


@kernel
def _on_goal_post(table: Table, count: int, index: int, sx: float, sy: float) -> tuple[int, float]:
    """The post is the corner of a solid block, whose faces are the end wall and the goal's side."""
    pitch, body = table.pitch[0], table.bodies[index]
    x, y = sx * pitch.half_length, sy * pitch.half_goal
    dx, dy = body.x - x, body.y - y
    from_end, from_side = -sx * dx, -sy * dy
    if index == len(table.bodies) - 1:
        distance = math.sqrt(dx * dx + dy * dy)
        is_on_post = min(from_end, from_side) > 0
        nx, ny, depth = dx / distance, dy / distance, BALL_RADIUS_M - distance
    else:
        # Of a robot's sides, only one can face the block without the block reaching past it.
        mx, my = _side_towards(body, sx, sy)
        nx, ny = -mx, -my
        depth = HALF_M - (dx * nx + dy * ny)
        is_on_post = depth < _extent(body, 1.0, 0.0) - max(from_end, from_side)
    if is_on_post:
        _shift(body, nx, ny, max(depth, 0.0))
        return _note(table, count, WALL, index, x, y, nx, ny) if depth > -TOUCH_M else count, depth
    if from_end > from_side:
        face = x, y + sy * _ENDLESS_M, -sx, 0.0
    else:
        face = x + sx * _ENDLESS_M, y, 0.0, -sy
    return _on_face(table, count, index, face)
