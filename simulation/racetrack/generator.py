"""Random tracks: a road that winds through a coarse lattice, so that it never meets itself."""

import random
from itertools import pairwise

import numpy as np

from simulation.racetrack.state import FINISH, ROAD, START, SYMBOLS, WALL
from simulation.seeds import derive_seed

ACROSS, DOWN = 5, 4  # points of the lattice
PITCH = 10  # cells between them: room for two half roads, two shifts and a wall
SHIFT = 2
POINTS = range(9, 13)
LEAST_TURNS = 4
REACHES_SQUARED = (3, 5, 6, 7)  # from the middle of the road to its edge

Point = tuple[int, int]


def generate_grid(seed: int) -> tuple[str, ...]:
    """It counts in whole numbers, which give the same track on every machine."""
    rng = random.Random(derive_seed(seed, "racetrack", bits=256))
    points = np.array(_route(rng)) * PITCH + PITCH // 2
    # The first and last stretches stay square to the grid, for straight lines across them.
    points[2:-2] += [[rng.randint(-SHIFT, SHIFT) for _ in "xy"] for _ in points[2:-2]]
    spots = np.dstack(np.meshgrid(range(ACROSS * PITCH + 1), range(DOWN * PITCH + 1)))
    cells = np.full(spots.shape[:2], WALL)
    ends = {0: (START, *points[:2]), len(points) - 2: (FINISH, points[-1], points[-2])}
    for index, (here, there) in enumerate(pairwise(points)):
        line, here, there = ends.get(index, (ROAD, here, there))
        reach, way, offsets = rng.choice(REACHES_SQUARED), there - here, spots - here
        along, aside = offsets @ way, offsets @ (way[1], -way[0])
        stretch = (aside**2 <= reach * (way @ way)) & (along >= 0) & (along <= way @ way)
        cells[stretch] = ROAD
        cells[stretch & (along == 0)] = line
        for bend in (here, there) if line == ROAD else (there,):
            cells[((spots - bend) ** 2).sum(axis=-1) <= reach] = ROAD
    rows, columns = np.nonzero(cells != WALL)
    cropped = cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    return tuple("".join(SYMBOLS[cell] for cell in row) for row in np.pad(cropped, 1))


def _route(rng: random.Random) -> list[Point]:
    while True:
        route, length = [(rng.randrange(ACROSS), rng.randrange(DOWN))], rng.choice(POINTS)
        while len(route) < length and (free := _free_neighbours(route)):
            route.append(rng.choice(free))
        turns = sum(a[0] != b[0] and a[1] != b[1] for a, b in zip(route, route[2:], strict=False))
        if len(route) == length and turns >= LEAST_TURNS:
            return route


def _free_neighbours(route: list[Point]) -> list[Point]:
    x, y = route[-1]
    near = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
    return [(x, y) for x, y in near if 0 <= x < ACROSS and 0 <= y < DOWN and (x, y) not in route]
