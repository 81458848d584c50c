import random

import neat
import numpy as np
import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.training import neuroevolution
from simulation.circuit.training.neuroevolution import Neat, network_rows
from simulation.training.optimizers.base import WORST
from simulation.training.source import joined

INFO = {"rules": {"preset": "scr"}}


@pytest.fixture(scope="module")
def sample():
    names = {}
    exec(joined(DISCIPLINE.sample("neat")), names)
    return names


def new_neat(population, seed=0):
    random.seed(seed)
    return Neat(population, recovery=False)


@pytest.mark.parametrize("mutations", [0, 10, 150])
def test_the_policy_computes_what_the_librarys_recurrent_network_does(
    sample, monkeypatch, mutations
):
    monkeypatch.setattr(neuroevolution, "DECIMALS", 15)
    optimizer, rng = new_neat(8), np.random.default_rng(0)
    config, has_loop = optimizer.config.genome_config, False
    config.node_add_prob, config.enabled_mutate_rate = 0.1, 0.05
    for genome in optimizer.evolution.population.values():
        for _ in range(mutations):
            genome.mutate(config)
        theirs = neat.nn.RecurrentNetwork.create(genome, optimizer.config)
        rows, memory = network_rows(genome, config), sample["begin"](INFO)
        has_loop |= any(rows[:, 0] == rows[:, 1])
        for inputs in rng.uniform(-1, 1, (12, 29)).tolist():
            memory["values"][memory["newest"] : memory["newest"] + 29] = inputs
            sample["activate"]({"rows": len(rows), "network": rows}, memory)
            ours = memory["values"][memory["newest"] + 29 :][:3]
            assert ours == pytest.approx(theirs.activate(inputs), abs=1e-9)
    assert has_loop or mutations < 100


def test_each_output_begins_with_one_input():
    genomes = new_neat(50).evolution.population.values()
    assert all(sorted(node for _, node in each.connections) == [0, 1, 2] for each in genomes)
    assert len({source for each in genomes for source, _ in each.connections}) > 25


def test_a_network_never_outgrows_the_policy(sample):
    optimizer = new_neat(2)
    genome, config = optimizer.evolution.population[1], optimizer.config.genome_config
    for _ in range(500):
        genome.mutate_add_node(config)
        genome.mutate_add_connection(config)
    assert len(genome.nodes) + 29 == sample["MOST_NODES"]
    assert len(genome.connections) == neuroevolution.MOST_LINKS


@pytest.mark.parametrize("population", [2, 3, 25])
def test_evolution_is_repeatable_and_outlives_failures(population):
    def evolve():
        optimizer = new_neat(population)
        for generation in range(30):
            candidates = optimizer.ask()
            assert len(candidates) == population
            failing = population if generation % 10 == 0 else 1
            optimizer.tell([WORST] * failing + [each.sum() for each in candidates[failing:]])
        return [each.tolist() for each in optimizer.ask()]

    assert evolve() == evolve()


WITNESS = """

class Controller(Controller):
    def act(self, obs):
        with open(LOG, "a") as log:
            print(obs["distRaced"], obs["damage"], obs["trackPos"], obs["speedX"], file=log)
        return super().act(obs)
"""


@pytest.mark.parametrize("most_damage", [100, 10_000])
def test_the_fitness_is_the_papers(tmp_path, monkeypatch, most_damage):
    # Flat out, in first gear and a little to the left: off the road, and into the barrier.
    rows = [[0, 29, 0], [-1, 29, 1], [0, 30, 0], [-1, 30, 1], [0, 31, 0], [-1, 31, 0.01]]
    monkeypatch.setattr(Neat, "ask", lambda self: [np.array([0, 6, *np.ravel(rows)])] * 2)
    settings = {"population": 2, "generations": 1, "ticks": 500, "validation": "none"}
    out, log = tmp_path / "driver.py", tmp_path / "log"
    trained = racecraft.train(
        "circuit", "parkland", method="neat", out=out, most_damage=most_damage, **settings
    )

    out.write_text(f"{out.read_text()}\nLOG = {str(log)!r}{WITNESS}")
    racecraft.run("circuit", "parkland", out, ticks=501, trusted=True)
    raced, damage, position, speed = np.loadtxt(log)[1:].T
    assert damage[-1] > 100
    end = np.argmax(damage > 100) + 1 if most_damage == 100 else 500
    outside = np.maximum(abs(position[:end]) - 1, 0).sum()
    assert outside > 1
    expected = 2 * raced[end - 1] - damage[end - 1] - outside + speed[:end].max() + 10_000
    assert trained.best_fitness == pytest.approx(expected, abs=0.01)
