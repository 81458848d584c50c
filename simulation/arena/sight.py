"""Gives each living robot its sensors."""

import numpy as np
from numpy.typing import NDArray

from simulation.arena.life import draw, step
from simulation.arena.looks import EYE_HEIGHT_M
from simulation.arena.motion import heading_of
from simulation.arena.state import ALIVE, LIFE_BYTES, TICKS_PER_S, Arena
from simulation.camera.render import render
from simulation.kernel import kernel


@kernel
def observe(arena: Arena) -> None:
    robots, things = arena.robots, arena.camera.things
    for seat in range(len(robots)):
        robot, thing = robots[seat], things[seat]
        thing.x, thing.y, thing.yaw = robot.x, robot.y, heading_of(robot)
        thing.shown = robot.state == ALIVE
    for index in range(len(arena.items)):
        item, thing = arena.items[index], things[len(robots) + index]
        thing.x, thing.y, thing.shown = item.x, item.y, not item.away
    for seat in range(len(robots)):
        arena.words[seat, 0] = robots[seat].life / TICKS_PER_S
        own = things[seat]
        if own.shown:
            own.shown = False
            pixels = arena.observations[seat][LIFE_BYTES:]
            render(arena.camera, (own.x, own.y, EYE_HEIGHT_M), (own.yaw, 0.0, 0.0), pixels)
            own.shown = True


@kernel
def step_and_draw(
    pinned: tuple[Arena], actions: NDArray[np.int16], frame: NDArray[np.int32]
) -> bool:
    arena = pinned[0]
    going = step(arena, actions)
    observe(arena)
    draw(arena, frame)
    return going
