"""Arenas that a test lays out by hand."""

import numpy as np

from simulation.arena import life, sight
from simulation.arena.discipline import DISCIPLINE
from simulation.arena.floor import floor_of
from simulation.arena.rules import Rules
from simulation.arena.state import HEADINGS
from simulation.arena.world import images, new_arena

EAST, NORTH, WEST, SOUTH = range(0, HEADINGS, HEADINGS // 4)


def venue_of(text):
    return DISCIPLINE.read_venue("mine.toml", text.encode())


def arena_of(text="", seats=1, seed=0, **rules):
    return new_arena(floor_of(venue_of(text)), Rules(**rules), seed, seats)


def staged(robots, pyramids=(), cubes=(), text="", seed=0, **rules):
    """Robots are x, y and facing, and items x and y."""
    counts = f"pyramids = {len(pyramids)}\ncubes = {len(cubes)}\n"
    arena = arena_of(counts + text, len(robots), seed, **rules)
    arena.robots[["x", "y", "facing"]] = robots
    for index, place in enumerate([*pyramids, *cubes]):
        arena.items[["x", "y"]][index] = place
    return arena


def advance(arena, *moves, ticks=1):
    """Gives whether the match goes on."""
    actions = np.array(moves, np.int16)[:, None]
    return [life.step(arena, actions) for _ in range(ticks)][-1]


def seen(arena, seat=0):
    sight.observe(arena)
    return images(arena)[seat].astype(int)
