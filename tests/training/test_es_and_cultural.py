import random

import numpy as np
import pytest

from simulation.training.optimizers import beliefs, optimizer_named
from simulation.training.optimizers.base import WORST
from simulation.training.space import Space

BOTH = pytest.mark.parametrize("name", ["es", "cultural"])


def search(name, fitness, start, sides, *, population=20, generations=50, seed=0):
    """The optimizer, and all that it asked for, the best first."""
    random.seed(seed)
    optimizer = optimizer_named(name)(Space.of({"x": start}, {"x": sides}), population, seed)
    tried = []
    for _ in range(generations):
        asked = optimizer.ask()
        assert len(asked) == population
        optimizer.tell([fitness(x) for x in asked])
        tried += asked
    return optimizer, np.array(sorted(tried, key=fitness, reverse=True))


def near(target):
    return lambda x: -((x - target) ** 2).sum()


def experience(points, fitnesses, centre=(0.5, 0.5)):
    return beliefs.Experience(*(np.array(each, float) for each in (points, fitnesses, centre)))


@BOTH
@pytest.mark.parametrize("target", [[1.3], [1.3, -4.5, 5, 0, 2, -1]])
def test_it_finds_a_peak_and_keeps_within_the_ranges(name, target):
    _, tried = search(name, near(target), [-3] * len(target), (-5, 5))
    assert tried[0] == pytest.approx(target, abs=0.1)
    assert abs(tried).max() <= 5


@BOTH
def test_it_finds_the_best_of_stepped_values(name):
    _, tried = search(name, near([1, 3, 0, 2]), [0] * 4, (0, 3, 1), generations=20)
    assert tried[0].tolist() == [1, 3, 0, 2]


@BOTH
def test_it_goes_on_though_most_candidates_fail(name):
    def fitness(x):
        return near([4, 4])(x) if x.min() > 1 else WORST

    assert search(name, fitness, [0, 0], (-5, 5))[1][0] == pytest.approx([4, 4], abs=0.1)


@BOTH
def test_even_a_population_of_two_that_all_fail_stays_sound(name):
    _, tried = search(name, lambda x: WORST, [0, 0], (-5, 5), population=2)
    assert np.isfinite(tried).all()


@BOTH
def test_the_start_is_tried_so_the_result_is_never_worse(name):
    _, tried = search(name, near([2, -1]), [2, -1], (-5, 5), generations=1)
    assert tried[0].tolist() == [2, -1]


@BOTH
def test_the_seed_decides_what_is_tried(name):
    first, again, other = (
        search(name, near(1), [0, 0], (-5, 5), generations=3, seed=seed)[1] for seed in (1, 1, 2)
    )
    assert first.tolist() == again.tolist() != other.tolist()


def test_the_evolution_strategy_learns_small_steps_for_the_side_that_matters():
    optimizer, _ = search("es", lambda x: -abs(x[0] - 1), [0, 0], (-5, 5), generations=30)
    matters, idle = optimizer.propose().std(axis=0)
    assert matters < 0.001 < idle


def test_knowledge_that_misleads_loses_its_say():
    optimizer, _ = search("cultural", near(1), [-3] * 10, (-5, 5), generations=30)
    merits = dict(zip(map(type, optimizer.beliefs), optimizer.merits, strict=True))
    # Cells of a cube of ten dimensions are too large to be of use near a smooth peak.
    assert merits[beliefs.Topographic] < merits[beliefs.Situational] / 2


def test_norms_widen_for_anybody_but_narrow_only_for_the_better():
    norms = beliefs.Normative(np.zeros(2), np.random.default_rng(0))
    norms.accept(experience([[0.2, 0.2], [0.6, 0.6]], [5, 5]))
    norms.accept(experience([[0.4, 0.1], [0.5, 0.5]], [4, 4]))
    assert (norms.low.tolist(), norms.high.tolist()) == ([0.2, 0.1], [0.6, 0.6])
    norms.accept(experience([[0.4, 0.3], [0.5, 0.4]], [6, 6]))
    assert (norms.low.tolist(), norms.high.tolist()) == ([0.4, 0.3], [0.5, 0.4])
    kept, drawn = norms.influence(np.array([0.45, 0.9]))
    assert (kept, 0.3 <= drawn <= 0.4) == (0.45, True)


def test_the_map_is_split_between_a_point_and_its_better():
    chart = beliefs.Topographic(np.array([0.2, 0.5]), np.random.default_rng(0))
    chart.accept(experience([[0.6, 0.6]], [1]))
    chart.accept(experience([[0.7, 0.2], [0.9, 0.9]], [2, 0]))
    assert len(chart.cells) == 3
    assert [*chart.cells[0].low, *chart.cells[0].high] == pytest.approx([0.4, 0, 1, 0.4])
