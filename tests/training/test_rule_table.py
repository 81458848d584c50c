from itertools import product

import numpy as np
import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.training.rule_table import CLASSES, SteadyState, bred_rule
from simulation.training.source import joined
from simulation.training.trials import UNFINISHED_S


@pytest.fixture(scope="module")
def sample():
    names = {}
    exec(joined(DISCIPLINE.sample("rules")), names)
    return names


def readings(side=1):
    """One of each class, in the table's order."""
    classes = (0.01, 0.04, 0.1, 0.2, 1), (0.2, 0.8), (30, 60, 100, 200), (50, 10, 100)
    for angle, position, speed, sight in product(*classes):
        obs = {"angle": side * angle, "trackPos": side * position, "speedX": speed}
        yield obs | {"track": np.full(19, sight), "gear": 1, "rpm": 4000}


def test_there_are_120_rules_which_left_and_right_share(sample):
    assert [sample["rule_for"](obs) for obs in readings()] == list(range(120))
    assert np.prod(CLASSES) == len(sample["PARAMETERS"]["rules"]) == 120
    driver = sample["Controller"]()
    driver.reset({"rules": {"preset": "2008"}})
    for obs, mirrored in zip(readings(), readings(-1), strict=True):
        action = driver.act(obs)
        assert driver.act(mirrored) == action | {"steer": -action["steer"]}


def test_a_new_rule_can_have_any_condition_and_is_within_three_tenths_of_its_parents():
    table, rng = np.tile([9, -2], (120, 1)), np.random.default_rng(0)
    rules = [bred_rule(table, rng) for _ in range(2000)]
    assert {rule.row for rule in rules} == set(range(120))
    assert {rule.effectors for rule in rules} == set(product(range(6, 11), range(-5, 2)))


def changed_rows(a, b):
    return np.flatnonzero((a != b).reshape(120, 2).any(axis=1)).tolist()


def test_a_new_rule_stays_unless_it_is_worse():
    optimizer = SteadyState(np.zeros((120, 2), int), 4, recovery=False, seed=1)
    own, worse, equal, better = (each[1:] for each in optimizer.ask())
    assert [len(changed_rows(own, each)) for each in (worse, equal, better)] == [1, 1, 1]

    optimizer.tell([0, -1, 0, 1])
    own, again, *_ = (each[1:] for each in optimizer.ask())
    assert own.tolist() == better.tolist()
    assert again.tolist() == (better + equal).tolist()

    optimizer.tell([1, 1, 0, 0])
    assert optimizer.ask()[0][1:].tolist() == again.tolist()


def test_the_base_individual_laps_and_evolution_makes_it_faster(tmp_path):
    out = tmp_path / "driver.py"
    trained = racecraft.train(
        "circuit", "speedway", method="rules", out=out, generations=8, validation="none"
    )
    base_cost = np.genfromtxt(trained.curve_csv, delimiter=",", names=True)["median"][0]
    (result,) = racecraft.run("circuit", "speedway", out, laps=1, trusted=True).results
    (lap_s,), damage = result.outcome.measures["lap_times_s"], result.outcome.measures["damage"]
    assert trained.best_fitness == pytest.approx(0.4 * lap_s + 0.6 * damage)
    assert trained.best_fitness < base_cost < UNFINISHED_S
