"""What every optimizer must stand: the smallest spaces, and fitnesses that say nothing."""

import random
from typing import get_args

import numpy as np
import pytest

from simulation.training.optimizers import optimizer_named
from simulation.training.optimizers.base import WORST
from simulation.training.settings import OptimizerName
from simulation.training.space import Space

EACH = pytest.mark.parametrize("name", get_args(OptimizerName))
FITNESSES = {
    "rising": lambda x: x.sum(),
    "flat": lambda x: 0.0,
    "failing": lambda x: WORST,
    "noise": lambda x: random.random(),
}


def tried_by(name, fitness, start, sides, population):
    random.seed(0)
    np.random.seed(0)
    optimizer = optimizer_named(name)(Space.of({"x": start}, {"x": sides}), population, 0)
    tried = []
    for _ in range(40):
        if not len(asked := optimizer.ask()):
            break
        optimizer.tell([fitness(x) for x in asked])
        tried += asked
    return np.array(tried)


@EACH
@pytest.mark.parametrize("population", [2, 6])
@pytest.mark.parametrize("start", [[60], [120], [200, 60]])
@pytest.mark.parametrize("sides", [(60, 200), (60, 200, 140)])
def test_it_keeps_within_a_small_space_whatever_it_is_told(name, population, start, sides):
    for kind, fitness in FITNESSES.items():
        tried = tried_by(name, fitness, start, sides, population)
        assert tried.shape[1:] == (len(start),), kind
        assert 60 <= tried.min() <= tried.max() <= 200, kind


@EACH
@pytest.mark.parametrize("best", [85, 200])
def test_it_tunes_a_single_number(name, best):
    tried = tried_by(name, lambda x: -abs(x[0] - best), [120], (60, 200), 6)
    assert abs(tried - best).min() < 3
