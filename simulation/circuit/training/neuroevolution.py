"""Simmerson's entry: NEAT by neat-python, asked and told, with the paper's fitness."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import neat
import numpy as np
from neat.graphs import required_for_output

from simulation.circuit.discipline import DISCIPLINE
from simulation.training.method import Job, Trained
from simulation.training.optimizers.base import WORST, Optimizer
from simulation.training.policy import Policy
from simulation.training.search import Search
from simulation.training.space import Vector
from simulation.training.trials import Objective, Rollout, Watch

MOST_NEURONS = 99  # with the inputs, the sample's MOST_NODES
MOST_LINKS = 400
BIAS = -1  # as a row's source
DECIMALS = 4
GENOMES_TO_A_SPECIES = 12
THRESHOLD_STEP = 1.05
FITNESS_OFFSET = 10_000  # the paper's C
_OUTSIDE, _TOP_SPEED = range(2)  # of the tally


class Genome(neat.DefaultGenome):
    """Begins as the paper's did, and stays within what the policy has room for."""

    def configure_new(self, config: Any) -> None:
        super().configure_new(config)
        for output in config.output_keys:
            key = random.choice(config.input_keys), output
            innovation = config.innovation_tracker.get_innovation_number(*key)
            self.connections[key] = self.create_connection(config, *key, innovation)

    def mutate_add_node(self, config: Any) -> None:
        if len(self.nodes) < MOST_NEURONS and len(self.connections) + 2 <= MOST_LINKS:
            super().mutate_add_node(config)

    def mutate_add_connection(self, config: Any) -> None:
        if len(self.connections) < MOST_LINKS:
            super().mutate_add_connection(config)


def network_rows(genome: Genome, config: Any) -> Vector:
    """As the sample reads them. Nodes that reach no output are left out."""
    links = {key: gene.weight for key, gene in genome.connections.items() if gene.enabled}
    needed = sorted(required_for_output(config.input_keys, config.output_keys, links))
    places = {key: place for place, key in enumerate([*config.input_keys, *needed])}
    rows: dict[int, list[tuple[int, int, float]]] = {node: [] for node in needed}
    for (source, node), weight in sorted(links.items()):
        if node in rows:
            rows[node].append((places[source], places[node], weight))
    for node, own in rows.items():
        if own:  # the library leaves a node without links at 0, whatever its bias
            own.append((BIAS, places[node], genome.nodes[node].bias))
    # An empty list would lose its shape in the entry. This row ends no node, and so does nothing.
    table = [row for own in rows.values() for row in own] or [(0, 0, 0.0)]
    return np.array(table, np.float64).round(DECIMALS)


class Neat(Optimizer):
    def __init__(self, population: int, recovery: bool) -> None:
        self.config = neat.Config(
            Genome,
            neat.DefaultReproduction,
            neat.DefaultSpeciesSet,
            neat.DefaultStagnation,
            Path(__file__).with_name("neat.ini"),
        )
        self.config.pop_size, self._recovery = population, recovery
        self.evolution = neat.Population(self.config)

    def ask(self) -> list[Vector]:
        genomes = self.evolution.population.values()
        networks = (network_rows(each, self.config.genome_config) for each in genomes)
        return [np.concatenate([(self._recovery, len(rows)), rows.ravel()]) for rows in networks]

    def tell(self, fitnesses: Sequence[float]) -> None:
        # The library shares out offspring by differences, which an infinity would make NaN.
        failure = min((each for each in fitnesses if each > WORST), default=0.0) - 1

        def assign(genomes: list[tuple[int, Genome]], _: Any) -> None:
            for (_, genome), fitness in zip(genomes, fitnesses, strict=True):
                genome.fitness = max(fitness, failure)

        self._adapt_threshold()
        self.evolution.run(assign, 1)
        self.evolution.reproduction.ancestors.clear()  # a record that only grows

    def _adapt_threshold(self) -> None:
        """Too many species leave each no room for offspring, and take long to sort."""
        wanted = max(self.config.pop_size // GENOMES_TO_A_SPECIES, 1)
        found, config = len(self.evolution.species.species), self.config.species_set_config
        if found > wanted:
            config.compatibility_threshold *= THRESHOLD_STEP
        elif found < wanted:
            config.compatibility_threshold /= THRESHOLD_STEP


def _follow(obs: Any, tally: Vector, limits: Vector) -> bool:
    tally[_OUTSIDE] += max(abs(obs["trackPos"]) - 1, 0.0)
    tally[_TOP_SPEED] = max(tally[_TOP_SPEED], obs["speedX"])
    return obs["damage"] <= limits[0]


def _fitness(rollout: Rollout) -> float:
    measures, tally = rollout.outcome.measures, rollout.tally
    penalties = measures["damage"] + tally[_OUTSIDE]
    return 2 * measures["distance_m"] - penalties + tally[_TOP_SPEED] + FITNESS_OFFSET


def train(job: Job) -> Trained:
    settings = job.settings
    policy = Policy.of_sample(DISCIPLINE, "neat", room=MOST_LINKS + MOST_NEURONS)
    objective = Objective("Fitness", _fitness, watch=Watch(_follow, 2, (settings.most_damage,)))
    search = Search(job, DISCIPLINE, policy, objective)
    return search.run(lambda seed: Neat(settings.population, settings.recovery))
