"""Random arenas, about as hard as the shipped ones."""

import random
from contextlib import suppress

from simulation.arena.floor import lay_out
from simulation.arena.plan import Lighting, Obstacle, Plan
from simulation.errors import BadInput
from simulation.seeds import derive_seed

SIDES_M = (16, 24)
M2_PER_PYRAMID, M2_PER_CUBE = (46, 54), (40, 70)
MOST_OBSTACLES = 5
OBSTACLE_SIDES_M = ((1, 1), (1.5, 1.5), (2, 1), (3, 0.5), (4, 0.5))
AISLE_M = 2  # between an obstacle and the walls


def generate_plan(seed: int) -> Plan:
    rng = random.Random(derive_seed(seed, "arena", bits=256))
    while True:
        with suppress(BadInput):  # obstacles may happen to shut a corner in
            return lay_out(_draft(rng)).plan


def _draft(rng: random.Random) -> Plan:
    width, depth = rng.randint(*SIDES_M), rng.randint(*SIDES_M)
    return Plan(
        width=width,
        depth=depth,
        pyramids=round(width * depth / rng.randint(*M2_PER_PYRAMID)),
        cubes=round(width * depth / rng.randint(*M2_PER_CUBE)),
        light=Lighting(
            ambient=rng.randint(35, 60) / 100,
            sun=rng.randint(25, 50) / 100,
            azimuth=rng.randrange(360),
            elevation=rng.randint(20, 70),
        ),
        obstacles=tuple(
            _obstacle(rng, width, depth) for _ in range(rng.randint(1, MOST_OBSTACLES))
        ),
    )


def _obstacle(rng: random.Random, floor_width: int, floor_depth: int) -> Obstacle:
    width, depth = rng.sample(rng.choice(OBSTACLE_SIDES_M), 2)
    return Obstacle(
        x=rng.randint(AISLE_M, int(floor_width - width) - AISLE_M),
        y=rng.randint(AISLE_M, int(floor_depth - depth) - AISLE_M),
        width=width,
        depth=depth,
    )
