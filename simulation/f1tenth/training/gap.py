"""Follow the Gap as a policy, and the spaces in which it is searched."""

from dataclasses import replace

import numpy as np

from simulation.f1tenth.discipline import DISCIPLINE
from simulation.training.method import Job, Trained
from simulation.training.policy import Policy
from simulation.training.search import tune
from simulation.training.space import Space

# A grid takes every so many of each parameter's values, from the highest down.
STRIDES = {"small": (2, 2, 2, 2, 3, 3), "medium": (2, 2, 2, 3, 1, 1), "full": (1,) * 6}


def gap_follower() -> Policy:
    return Policy.of_sample(DISCIPLINE, "simple")


def grid(policy: Policy, size: str) -> Space:
    full, strides = policy.space(), np.array(STRIDES[size])
    step = full.step * strides
    return replace(full, low=full.high - (full.levels - 1) // strides * step, step=step)


def train(job: Job) -> Trained:
    policy = gap_follower()
    return tune(job, DISCIPLINE, policy, policy.space())
