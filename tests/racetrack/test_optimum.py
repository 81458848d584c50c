"""The move and value iteration, against an independent statement of the rules."""

import random
from itertools import product

import numpy as np
import pytest

from simulation.errors import BadInput
from simulation.racetrack import optimum
from simulation.racetrack.moves import CRASHES, FINISHES, move
from simulation.racetrack.rules import Rules
from simulation.racetrack.track import build_track
from tests.racetrack import reference

HOOK = ("FF#...#", "..#.#..", "....#..", "###.#.S", "##....S")


def test_every_move_on_a_rough_grid_follows_the_geometry():
    rng = random.Random(1)
    cells = [[rng.choice("#" * 6 + "." * 40 + "F") for _ in range(11)] for _ in range(9)]
    cells[0][:2] = "SF"
    grid = tuple(map("".join, cells))
    track = build_track(grid)
    for (x, y), vx, vy in product(track.places.tolist(), range(-5, 6), range(-5, 6)):
        acceleration = rng.choice(reference.ACCELERATIONS)
        event, *state, hit_x, hit_y = move(track.cells, x, y, vx, vy, *acceleration)
        expected = reference.after(grid, (x, y, vx, vy), acceleration)
        assert (None if event == FINISHES else tuple(state)) == expected
        if event == CRASHES:
            assert hit_x in (-1, 11) or hit_y in (-1, 9) or grid[hit_y][hit_x] == "#"


def test_a_corner_may_be_touched_but_not_cut():
    cells = build_track(("S#.", "#.F")).cells
    assert move(cells, 0, 0, 0, 0, 1, 1)[1:5] == (1, 1, 1, 1)
    assert move(cells, 0, 0, 1, 0, 1, 1) == (CRASHES, 0, 0, 0, 0, 1, 0)


@pytest.mark.parametrize("crash", ["stop", "restart"])
@pytest.mark.parametrize("failure", [0, 0.1, 0.35, 0.7])
def test_the_value_of_every_state(crash, failure):
    track = build_track(HOOK)
    for solution in optimum.solve(track, Rules(crash=crash, failure=failure)):
        values = solution.values()
        for start, moves in zip(solution.starts, solution.moves, strict=True):
            at = tuple(track.starts[start].tolist())
            expected = reference.optimal_values(HOOK, at, failure, crash)
            assert moves == pytest.approx(expected[*at, 0, 0], abs=1e-7)
            found = [values[track.numbers[y, x], vy + 5, vx + 5] for x, y, vx, vy in expected]
            assert np.allclose(found, list(expected.values()), rtol=0, atol=1e-7)


@pytest.mark.parametrize("crash", ["stop", "restart"])
def test_failure_near_one_takes_few_sweeps(crash):
    [solution] = optimum.solve(build_track(("S..F",)), Rules(crash=crash, failure=0.999))
    # A thousand tries to move off, and two more moves unless the next acceleration works.
    assert solution.moves == pytest.approx([1000 + 2 - 0.001])
    assert len(solution.changes) < 10


def test_endless_work_is_refused(monkeypatch):
    monkeypatch.setattr(optimum, "MAX_UPDATES", 2000)
    with pytest.raises(BadInput, match="cannot be found in reasonable time"):
        list(optimum.solve(build_track(HOOK), Rules()))
