"""The rules of life in the arena, tick by tick. Nothing here sees or is seen."""

import numpy as np
from numpy.typing import NDArray

from simulation.arena.motion import heading_of, move_robots
from simulation.arena.state import (
    ALIVE,
    DEAD,
    FAILED,
    FINE_STEPS,
    HEADINGS,
    PYRAMID,
    REACH_M,
    ROBOT,
    SPACING_M,
    STAND,
    Arena,
)
from simulation.kernel import kernel
from simulation.portable_math import nearest
from simulation.portable_random import uniform
from simulation.records import Record

_UNPLACED_M = -10.0


@kernel
def start(arena: Arena) -> None:
    robots, items = arena.robots, arena.items
    for index in range(len(items)):
        items[index].x = _UNPLACED_M
    for seat in range(len(robots)):
        robots[seat].x = _UNPLACED_M
    first = _pick(arena, len(robots))  # the first to be placed has a freer choice
    for turn in range(len(robots)):
        seat = (first + turn) % len(robots)
        robot = robots[seat]
        robot.state, robot.move, robot.facing = ALIVE, STAND, _pick(arena, HEADINGS)
        robot.life, robot.lived, robot.pyramids, robot.cubes = arena.session[0].life, 0, 0, 0
        arena.active[seat] = True
        _place(arena, robot)
    for index in range(len(items)):
        items[index].away = 0
        _place(arena, items[index])
    arena.session[0].tick = 0


@kernel
def _pick(arena: Arena, count: int) -> int:
    return int(uniform(arena.draws) * count)


@kernel
def _place(arena: Arena, body: Record) -> None:
    """On a spot apart from all others, and from its own last. The floor's check ensures one."""
    while True:
        spot = arena.spots[_pick(arena, len(arena.spots))]
        crowding = 0
        for seat in range(len(arena.robots)):
            crowding += _squared_distance(arena.robots[seat], spot[0], spot[1]) < SPACING_M**2
        for index in range(len(arena.items)):
            crowding += _squared_distance(arena.items[index], spot[0], spot[1]) < SPACING_M**2
        if not crowding:
            body.x, body.y = spot[0], spot[1]
            return


@kernel
def _squared_distance(body: Record, x: float, y: float) -> float:
    return float((body.x - x) * (body.x - x) + (body.y - y) * (body.y - y))


@kernel
def step(arena: Arena, actions: NDArray[np.int16]) -> bool:
    """False when that tick was the last."""
    session, robots = arena.session[0], arena.robots
    session.tick += 1
    for seat in range(len(robots)):
        robots[seat].move = actions[seat, 0] if robots[seat].state == ALIVE else STAND
    move_robots(arena)
    for index in range(len(arena.items)):
        item = arena.items[index]
        if not item.away:
            _offer(arena, item)
        else:
            item.away -= 1
            if not item.away:
                _place(arena, item)
    anyone_alive = False
    for seat in range(len(robots)):
        robot = robots[seat]
        if robot.state == ALIVE:
            robot.lived, robot.life = session.tick, max(robot.life - 1, 0)
            if robot.life:
                anyone_alive = True
            else:
                robot.state, arena.active[seat] = DEAD, False
    return bool(anyone_alive and session.tick < session.tick_limit)


@kernel
def _offer(arena: Arena, item: Record) -> None:
    """Of the robots that touch an item the nearest takes it, and equals draw lots."""
    taker, least, equals = -1, REACH_M**2, 0
    for seat in range(len(arena.robots)):
        squared = _squared_distance(arena.robots[seat], item.x, item.y)
        if squared <= least and arena.robots[seat].state == ALIVE:
            equals = equals + 1 if squared == least else 1
            if equals == 1 or _pick(arena, equals) == 0:
                taker, least = seat, squared
    if taker >= 0:
        robot, session = arena.robots[taker], arena.session[0]
        item.away = session.respawn
        if item.kind == PYRAMID:
            robot.life += session.reward
            robot.pyramids += 1
        else:
            robot.life -= session.penalty
            robot.cubes += 1


@kernel
def position_of(arena: Arena, seat: int) -> int:
    """By time lived, then by life left. A failed robot is behind one that died on that tick."""
    ahead = 0
    for other in range(len(arena.robots)):
        ahead += _merit(arena.robots[other]) > _merit(arena.robots[seat])
    return 1 + ahead


@kernel
def _merit(robot: Record) -> tuple[int, int]:
    return robot.lived, -1 if robot.state == FAILED else robot.life


@kernel
def draw(arena: Arena, frame: NDArray[np.int32]) -> None:
    seats = len(arena.robots)
    for seat in range(seats):
        robot = arena.robots[seat]
        values = (
            nearest(heading_of(robot) * FINE_STEPS),
            robot.life,
            robot.lived,
            position_of(arena, seat),
            robot.pyramids,
            robot.cubes,
            robot.move,
        )
        _draw_row(frame[seat], robot, ROBOT, robot.state, values)
    for index in range(len(arena.items)):
        item = arena.items[index]
        state = DEAD if item.away else ALIVE
        _draw_row(frame[seats + index], item, item.kind, state, (0, 0, 0, 0, 0, 0, 0))


@kernel
def _draw_row(
    row: NDArray[np.int32], body: Record, kind: int, state: int, rest: tuple[int, ...]
) -> None:
    row[0], row[1] = kind, state
    row[2], row[3] = nearest(body.x * FINE_STEPS), nearest(body.y * FINE_STEPS)
    for column in range(len(rest)):
        row[4 + column] = rest[column]
