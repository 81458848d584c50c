from itertools import groupby

import numpy as np
import pytest

from simulation.training.optimizers import optimizer_named
from simulation.training.optimizers.base import WORST
from simulation.training.optimizers.piece_and_conquer import MOST_ROUNDS, PATIENCE
from simulation.training.space import Space

FIREWORKS = ("fireworks", "pnc", "leaky-pnc")


def bowl(candidate, effort=1):
    return -float(((candidate - 2) ** 2).sum())


def rounds(name, fitness=bowl, *, sides=4, side=(-5, 5), population=24, count=40, seed=0):
    """The effort, candidates and fitnesses of each."""
    space = Space.of({"x": [-4] * sides}, {"x": side})
    optimizer, played = optimizer_named(name)(space, population, seed), []
    for _ in range(count):
        candidates = np.array(optimizer.ask())
        fitnesses = [fitness(each, optimizer.effort) for each in candidates]
        played.append((optimizer.effort, candidates, fitnesses))
        optimizer.tell(fitnesses)
    return played


def best(played):
    return max(max(fitnesses) for *_, fitnesses in played)


@pytest.mark.parametrize("name", FIREWORKS)
def test_fireworks_come_far_closer_to_a_peak_than_random_search(name):
    assert best(rounds(name)) > best(rounds("random")) / 100


@pytest.mark.parametrize("name", FIREWORKS)
def test_the_very_best_step_is_found(name):
    assert best(rounds(name, sides=6, side=(-5, 5, 1))) == 0


@pytest.mark.parametrize("population", [2, 3, 18, 61])
@pytest.mark.parametrize("name", ["random", *FIREWORKS])
def test_a_search_of_one_side_keeps_to_its_size_and_range_while_candidates_fail(name, population):
    played = rounds(
        name, lambda x, _: WORST if x[0] < -3.9 else bowl(x), sides=1, population=population
    )
    assert played[0][1][0] == -4
    assert all(len(candidates) == population for _, candidates, _ in played[-5:])
    assert all(np.abs(candidates).max() <= 5 for _, candidates, _ in played)
    assert best(played) > -0.1


@pytest.mark.parametrize("name", ["random", *FIREWORKS])
def test_the_seed_decides_the_search(name):
    first, again, other = (rounds(name, count=8, seed=seed)[-1][1] for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_the_best_firework_is_never_lost():
    bests = [max(fitnesses) for *_, fitnesses in rounds("fireworks")]
    assert bests == sorted(bests)


@pytest.mark.parametrize("fitness", [0.0, WORST])
def test_pieces_end_when_nothing_improves(fitness):
    def efforts(name):
        return [effort for effort, *_ in rounds(name, lambda *_: fitness, count=12)]

    stalled = PATIENCE + (fitness > WORST)
    assert efforts("pnc") == [0.1] * stalled + [0.3] * stalled + [1] * (12 - 2 * stalled)
    assert efforts("leaky-pnc")[stalled:][:3] == [0.3, 0.5, 0.3]
    assert efforts("leaky-pnc")[-1] == 1


def test_pieces_end_even_while_everything_improves():
    clock = iter(range(10_000))
    efforts = [effort for effort, *_ in rounds("pnc", lambda *_: next(clock), count=25)]
    lengths = [len(list(piece)) for _, piece in groupby(efforts)]
    assert lengths == [MOST_ROUNDS, MOST_ROUNDS, 25 - 2 * MOST_ROUNDS]


@pytest.mark.parametrize(("name", "judge"), [("pnc", 0.3), ("leaky-pnc", 0.5)])
def test_the_best_different_points_of_a_piece_begin_the_next(name, judge):
    def moving_peak(x, effort):
        return bowl(x + 4 * effort + [0.01, 0.02, 0.03, 0.04])

    played = rounds(name, moving_peak, side=(-5, 5, 1), population=36)
    for piece, following in (0.1, 0.3), (judge, 1):
        tried = {
            tuple(x) for effort, candidates, _ in played if effort == piece for x in candidates
        }
        expected = sorted(tried, key=lambda x: -moving_peak(np.array(x), piece))[:3]
        first = next(candidates for effort, candidates, _ in played if effort == following)
        assert list(map(tuple, first[:3])) == expected
