"""Moving, eating and dying."""

from collections import Counter

import numpy as np
import pytest

from simulation.arena.state import AHEAD, BACK, LEFT, RIGHT, STAND
from simulation.arena.world import begin, outcomes
from tests.arena.rig import EAST, NORTH, WEST, advance, arena_of, staged

CLUTTERED = """
width = 10
depth = 9
pyramids = 3
cubes = 2
obstacles = [
  {x = 2, y = 0, width = 0.1, depth = 5},
  {x = 4, y = 4, width = 2, depth = 1},
  {x = 6.65, y = 4.5, width = 1, depth = 1},
]
"""


def places(bodies):
    return np.stack([bodies["x"], bodies["y"]], axis=-1)


def distances(some, others):
    return np.linalg.norm(some[:, None] - others, axis=-1)


def clearances(points, boxes):
    return np.linalg.norm(
        points[:, None] - points[:, None].clip(boxes[:, :2], boxes[:, 2:]), axis=-1
    )


@pytest.mark.parametrize(
    ("move", "expected"),
    [(LEFT, (5, 5, 22)), (AHEAD, (5, 5.75, 12)), (RIGHT, (5, 5, 2)), (BACK, (5, 4.5, 12))],
)
def test_a_second_of_each_move(move, expected):
    arena = staged([(5, 5, NORTH)])
    advance(arena, move, ticks=10)
    assert arena.robots[["x", "y", "facing"]][0].item() == pytest.approx(expected)


def test_a_robot_slides_along_a_wall():
    arena = staged([(19.7, 5, 6)])
    advance(arena, AHEAD, ticks=10)
    assert places(arena.robots)[0] == pytest.approx((19.7, 5 + 0.75 / 2**0.5))


@pytest.mark.parametrize(
    ("kind", "text", "change_s", "away"),
    [
        ("pyramids", "", 8, 20),
        ("cubes", "", -7, 20),
        ("pyramids", "reward = 2.5\nrespawn = 0.1", 2.5, 1),
        ("cubes", "penalty = 30\nrespawn = 5", -30, 50),
    ],
)
def test_an_item_counts_once_and_returns_elsewhere(kind, text, change_s, away):
    arena = staged([(5, 5, EAST)], **{kind: [(5.8, 5)]}, text=text)
    advance(arena, AHEAD)
    assert not arena.items["away"]
    advance(arena, AHEAD)
    for _ in range(away):
        assert arena.items["away"]
        advance(arena, STAND)
    assert not arena.items["away"]
    assert distances(places(arena.items), np.array([(5.8, 5)])) >= 1
    assert not advance(arena, STAND, ticks=700)
    assert (outcomes(arena)[0].score, outcomes(arena)[0].measures[kind]) == (60 + change_s, 1)


def test_a_cube_can_kill_and_the_dead_neither_block_nor_eat():
    arena = staged([(5, 5, EAST), (4, 5, EAST)], [(9, 9)], [(5.75, 5)], life=5)
    advance(arena, AHEAD, STAND)
    assert arena.active.tolist() == [False, True]
    arena.items[["x", "y"]][0] = 5.1, 5
    advance(arena, AHEAD, AHEAD, ticks=15)
    dead, alive = outcomes(arena)
    assert (dead.score, dead.position, dead.measures["life_left_s"]) == (0.1, 2, 0)
    assert (dead.measures["pyramids"], alive.measures["pyramids"]) == (0, 1)
    assert arena.robots["x"] == pytest.approx([5.075, 5.125])


def test_robots_at_the_cap_rank_by_life_left_and_equals_draw():
    robots = [(2, 2, EAST), (6, 6, EAST), (10, 10, EAST), (14, 14, EAST)]
    arena = staged(robots, [(10.5, 10)], [(2.5, 2)], ticks=10)
    assert not advance(arena, *[STAND] * 4, ticks=10)
    results = [
        (each.score, each.position, each.measures["life_left_s"]) for each in outcomes(arena)
    ]
    assert results == [(1, 4, 52), (1, 2, 59), (1, 1, 67), (1, 2, 59)]


@pytest.mark.parametrize("seed", range(3))
def test_nothing_overlaps_and_life_adds_up_however_robots_move(seed):
    arena, rng = arena_of(CLUTTERED, 8, seed, life=600), np.random.default_rng(seed)
    closest = np.inf
    for moves in rng.choice(5, (60, 8), p=[0.2, 0.5, 0.1, 0.15, 0.05]):
        for _ in range(20):
            before, was_away = places(arena.robots), arena.items["away"] > 0
            advance(arena, *moves)
            robots = places(arena.robots)
            assert np.linalg.norm(robots - before, axis=1).max() < 0.075 + 1e-8
            assert clearances(robots, arena.boxes).min() > 0.3 - 1e-8
            closest = min(closest, distances(robots, robots)[np.triu_indices(8, 1)].min())
            for item in places(arena.items)[was_away & (arena.items["away"] == 0), None]:
                assert clearances(item, arena.boxes).min() >= 0.5
                assert distances(item, robots).min() >= 1
    assert 0.6 - 1e-8 < closest < 0.61
    robots = arena.robots
    assert robots["pyramids"].sum() > 3
    assert (robots["life"] == 6000 - 1200 + 80 * robots["pyramids"] - 70 * robots["cubes"]).all()


def test_changing_seats_changes_nothing():
    rng = np.random.default_rng(0)
    first, second = (arena_of(CLUTTERED, 8, life=600) for _ in range(2))
    order = rng.permutation(8)
    second.robots[:] = first.robots[order]
    for moves in rng.choice(3, (200, 8), p=[0.2, 0.7, 0.1]):
        advance(first, *moves, ticks=15), advance(second, *moves[order], ticks=15)
    assert second.robots.tobytes() == first.robots[order].tobytes()
    assert first.robots["pyramids"].sum() > 10


def test_the_nearer_robot_takes_an_item_and_equals_draw_lots():
    def taker(arena, left_x, seed):
        begin(arena, seed)
        arena.robots[["x", "y"]], arena.items[["x", "y"]] = [(left_x, 5), (5.5, 5)], (5, 5)
        advance(arena, STAND, STAND)
        return tuple(arena.robots["pyramids"])

    arena = staged([(0, 0, EAST), (0, 0, WEST)], [(5, 5)])
    assert {taker(arena, 4.49, seed) for seed in range(20)} == {(0, 1)}
    assert {taker(arena, 4.51, seed) for seed in range(20)} == {(1, 0)}
    takers = Counter(taker(arena, 4.5, seed) for seed in range(400))
    assert takers.keys() == {(0, 1), (1, 0)}
    assert takers[0, 1] == pytest.approx(200, abs=30)


def test_every_seat_starts_apart_and_as_near_to_a_pyramid_as_any():
    arena, nearest = arena_of(CLUTTERED, 8), []
    for seed in range(600):
        begin(arena, seed)
        robots, items = places(arena.robots), places(arena.items)
        bodies = np.concatenate([robots, items])
        assert distances(bodies, bodies)[np.triu_indices(len(bodies), 1)].min() >= 1
        assert clearances(bodies, arena.boxes).min() >= 0.5
        nearest.append(distances(robots, items[:3]).min(axis=1))
    assert np.mean(nearest, axis=0) == pytest.approx(np.mean(nearest), abs=0.2)
