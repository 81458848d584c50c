"""The methods that tune a sample's numbers."""

from simulation.circuit.discipline import DISCIPLINE
from simulation.training.method import Job, Trained
from simulation.training.policy import Policy
from simulation.training.search import tune


def longest_ray(job: Job) -> Trained:
    policy = Policy.of_sample(DISCIPLINE, "longest-ray")
    start = {"steering": 0.5, "base_speed": 40, "speed_per_m": 0.5}
    return tune(job, DISCIPLINE, policy, policy.space(start))
