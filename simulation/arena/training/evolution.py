"""Evolves WoxBot's state machine."""

from functools import partial
from typing import Any

import numpy as np

from simulation.arena.discipline import DISCIPLINE
from simulation.arena.samples.eyes import ANSWERS
from simulation.arena.training import MAX_STATES
from simulation.seeds import derive_seed
from simulation.training.method import Job, Trained
from simulation.training.optimizers import genetic
from simulation.training.policy import Policy
from simulation.training.search import Search
from simulation.training.space import Named, Space

_MOVE_BITS = 2


def _state_bits(states: int) -> int:
    return (states - 1).bit_length()


def genome_bits(states: int) -> int:
    """As `samples/machine.py` reads them."""
    state_bits = _state_bits(states)
    return states * ANSWERS**2 * (state_bits + _MOVE_BITS) + state_bits


def machines() -> Policy:
    """Of any number of states, so that they are compiled once."""
    return Policy.of_sample(DISCIPLINE, "evolved", room=genome_bits(MAX_STATES))


def random_machine(states: int, seed: int) -> Named:
    genome = np.random.default_rng(seed).integers(2, size=genome_bits(states))
    return {"states": states, "genome": genome}


class _FromReflexes(genetic.Optimizer):
    """At first, all of a machine's moves are copies of four, one for each place of the pyramid.

    Random machines of 258 bits hardly differ in their lives, which leaves a small population
    nothing to climb. Among the 256 reflexes, some seek pyramids.
    """

    def __init__(self, job: Job, space: Space, seed: int, reflex_share: float, **more: Any) -> None:
        settings = job.settings
        super().__init__(space, settings.population, seed, **more)
        self._generations_left = int(reflex_share * settings.generations)
        self._sources = np.arange(space.dimensions)
        entries = self._sources[: space.dimensions - _state_bits(settings.states)]
        moves = entries.reshape(settings.states, ANSWERS, ANSWERS, -1)[..., -_MOVE_BITS:]
        moves[:] = moves[:1, :, :1].copy()

    def constrained(self, genomes: list[genetic.Genome]) -> list[genetic.Genome]:
        self._generations_left -= 1
        is_free = self._generations_left < 0
        return genomes if is_free else np.array(genomes)[:, self._sources].tolist()


def evolve(job: Job, policy: Policy) -> tuple[Search, Trained]:
    settings = job.settings
    space = policy.space(random_machine(settings.states, derive_seed(job.seed, "machine")))
    search = Search(job, DISCIPLINE, policy)
    if settings.optimizer == "ga":
        return search, search.run(partial(_FromReflexes, job, space, **settings.breeding))
    return search, search.through(space)


def train(job: Job) -> Trained:
    return evolve(job, machines())[1]
