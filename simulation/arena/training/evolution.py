"""Evolves WoxBot's state machine."""

from functools import partial

import numpy as np

from simulation.arena.discipline import DISCIPLINE
from simulation.arena.samples.eyes import ANSWERS
from simulation.arena.training import MAX_STATES
from simulation.seeds import derive_seed
from simulation.training.method import Job, Trained
from simulation.training.optimizers import optimizer_named
from simulation.training.policy import Policy
from simulation.training.search import Search
from simulation.training.space import Named

_MOVE_BITS = 2


def genome_bits(states: int) -> int:
    """As `samples/machine.py` reads them."""
    state_bits = (states - 1).bit_length()
    return states * ANSWERS**2 * (state_bits + _MOVE_BITS) + state_bits


def machines() -> Policy:
    """Of any number of states, so that they are compiled once."""
    return Policy.of_sample(DISCIPLINE, "evolved", room=genome_bits(MAX_STATES))


def random_machine(states: int, seed: int) -> Named:
    genome = np.random.default_rng(seed).integers(2, size=genome_bits(states))
    return {"states": states, "genome": genome}


def evolve(job: Job, policy: Policy) -> tuple[Search, Trained]:
    settings = job.settings
    space = policy.space(random_machine(settings.states, derive_seed(job.seed, "machine")))
    breeding = settings.breeding if settings.optimizer == "ga" else {}
    search = Search(job, DISCIPLINE, policy)
    kind = optimizer_named(settings.optimizer)
    return search, search.run(partial(kind, space, settings.population, **breeding))


def train(job: Job) -> Trained:
    return evolve(job, machines())[1]
