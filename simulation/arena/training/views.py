"""Views from random places, each labelled with where its biggest pyramid and cube are.

A label comes from a second picture of the same scene, in which every item has a colour of its own,
so it owes nothing to WoxBot's filters. The biggest item is the one that shows the most pixels, or
of equals the nearest. It is in the third of the picture that holds those pixels' mean column.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from simulation.arena import life, sight
from simulation.arena.floor import Floor
from simulation.arena.rules import Rules
from simulation.arena.samples.eyes import AT_LEFT, NONE
from simulation.arena.state import AHEAD, CUBE, MAX_ROBOTS, PYRAMID, Arena
from simulation.arena.world import copy_of, images, new_arena
from simulation.seeds import derive_seed

MOST_STEPS = 16  # taken from the start, which is never close to anything
_BYTES_AT_ONCE = 1_000_000

Labels = NDArray[np.int64]  # a row for pyramids and one for cubes


def labelled_views(
    floor: Floor, rules: Rules, seed: int, count: int
) -> Iterator[tuple[NDArray[np.uint8], Labels]]:
    """Images and their labels, a batch at a time."""
    arena = new_arena(floor, rules, seed, MAX_ROBOTS)
    arena.session[["life", "penalty"]] = MOST_STEPS, 0  # a dead robot would see nothing
    numbered = _with_numbered_items(arena)
    ahead = np.full((MAX_ROBOTS, 1), AHEAD, np.int16)
    at_once = MAX_ROBOTS * -(-_BYTES_AT_ONCE // arena.observations.size)
    rng = np.random.default_rng(derive_seed(seed, "steps"))
    for first in range(0, count, at_once):
        scenes, size = [], min(at_once, count - first)
        for _ in range(0, size, MAX_ROBOTS):
            life.start(arena)
            for _ in range(rng.integers(MOST_STEPS)):
                life.step(arena, ahead)
            sight.observe(arena)
            sight.observe(numbered)
            dx, dy = (arena.robots[axis][:, None] - arena.items[axis] for axis in "xy")
            scenes.append((images(arena).copy(), images(numbered)[..., 0].copy(), dx**2 + dy**2))
        seen, numbers, distances = (np.concatenate(p)[:size] for p in zip(*scenes, strict=True))
        yield seen, _labels(arena, numbers, distances)


def _with_numbered_items(arena: Arena) -> Arena:
    """The same match, in which a pixel's red is 1 for the first item and so on, and else 0."""
    camera = arena.camera._replace(
        faces=arena.camera.faces.copy(), optics=arena.camera.optics.copy()
    )
    numbers = np.zeros(len(camera.things), np.uint8)
    numbers[len(arena.robots) : -1] = range(1, len(arena.items) + 1)
    camera.faces["colour"] = numbers.repeat(camera.things["face_count"])[:, None]
    camera.optics[["sky", "ground", "ambient"]], camera.optics["sun"] = (0, 0, 1), 0
    return copy_of(arena)._replace(camera=camera, robots=arena.robots, items=arena.items)


def _labels(arena: Arena, numbers: NDArray[np.uint8], distances: NDArray[np.float64]) -> Labels:
    views, _, width = numbers.shape
    view, row, column = numbers.nonzero()
    shown = view, numbers[view, row, column] - 1
    areas, column_sums = np.zeros((2, *distances.shape))
    np.add.at(areas, shown, 1)
    np.add.at(column_sums, shown, column + 0.5)
    thirds = 3 * column_sums // (np.maximum(areas, 1) * width)
    labels = np.full((2, views), NONE)
    for label, kind in zip(labels, (PYRAMID, CUBE), strict=True):
        is_seen = (areas > 0) & (arena.items["kind"] == kind)
        (seeing,) = is_seen.any(axis=1).nonzero()
        if len(seeing):
            biggest = np.lexsort((distances, -areas * is_seen))[seeing, 0]
            label[seeing] = AT_LEFT + thirds[seeing, biggest]
    return labels
