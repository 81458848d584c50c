import random

import numpy as np
import pytest

from simulation.training.optimizers.base import WORST
from simulation.training.optimizers.genetic import Optimizer
from simulation.training.space import Space

BITS = 258


def optimizer(start, sides, population=12, **breeding):
    random.seed(0)
    return Optimizer(Space.of({"x": start}, {"x": sides}), population, 0, **breeding)


def best_found(ga, fitness, generations):
    tried = []
    for _ in range(generations):
        asked = ga.ask()
        assert len(asked) == ga.population
        ga.tell([fitness(x) for x in asked])
        tried += asked
    return max(tried, key=fitness)


def parents_and_next(**breeding):
    ga = optimizer([0] * BITS, (0, 1, 1), **breeding)
    first = np.array(ga.ask())
    ga.tell([0] * 4 + [9, 8] + [1] * (ga.population - 6))
    return ga, first[4], first[5], np.array(ga.ask())


def test_half_are_random_and_half_are_crossed_from_the_two_fittest_at_one_point():
    _, mother, father, second = parents_and_next(mutation=0, retest_parents=False)
    crosses = {
        (*a[:point], *b[point:])
        for a, b in ((mother, father), (father, mother))
        for point in range(1, BITS)
    }
    assert [tuple(each) in crosses for each in second] == [True] * 6 + [False] * 6
    assert len(set(map(tuple, second))) == 12
    assert (second[6:] == mother).mean() == pytest.approx(0.5, abs=0.05)


def test_four_in_a_hundred_bits_flip():
    _, mother, father, second = parents_and_next(population=400)
    flipped = (second[:200] != mother)[:, mother == father]
    assert flipped.mean() == pytest.approx(0.04, abs=0.004)


@pytest.mark.parametrize("retest", [True, False])
def test_a_lucky_parent_breeds_on_unless_it_is_tried_again(retest):
    ga, mother, father, second = parents_and_next(mutation=0, retest_parents=retest)
    assert np.array_equal(second[6:8], [mother, father]) == retest
    ga.tell([0] * 10 + [1, 1])
    child = ga.ask()[0]
    assert ((child == mother) | (child == father)).all() != retest


@pytest.mark.parametrize("target", [[1.3], [1.3, -4.5, 5, 0, 2, -1]])
def test_it_finds_a_peak_on_smooth_sides_though_most_candidates_fail(target):
    def fitness(x):
        return -((x - target) ** 2).sum() if x[0] > 1 else WORST

    ga = optimizer([-3] * len(target), (-5, 5), population=20)
    assert best_found(ga, fitness, 100) == pytest.approx(target, abs=0.1)


@pytest.mark.parametrize(("target", "high"), [([1], 1), ([0, 2, 1], 2), ([4, 0, 3, 1, 2], 4)])
def test_it_reaches_every_step_of_a_side(target, high):
    ga = optimizer([0] * len(target), (0, high, 1))
    assert best_found(ga, lambda x: -abs(x - target).sum(), 40).tolist() == target


@pytest.mark.parametrize("sides", [(-5, 5), (-5, 5, 0.5), (-5, 5, 1)])
def test_the_start_is_tried_first(sides):
    start = [-5, -1, 2, 5]
    assert optimizer(start, sides).ask()[0] == pytest.approx(start, abs=0.005)


@pytest.mark.parametrize("fitness", [WORST, 0])
@pytest.mark.parametrize("newcomers", [0, 0.5, 1])
def test_a_population_of_two_stays_sound(fitness, newcomers):
    ga = optimizer([0, 0], (-5, 5), population=2, newcomers=newcomers)
    assert abs(best_found(ga, lambda x: fitness, 5)).max() <= 5
