"""The methods that tune a sample's numbers."""

from simulation.circuit.discipline import DISCIPLINE
from simulation.training.method import Job, Trained
from simulation.training.policy import Policy
from simulation.training.search import tune
from simulation.training.space import Named


def cultural(job: Job) -> Trained:
    return _tune(job, "cultural", {"speed_limits": [60] * 10})


def hacked(job: Job) -> Trained:
    return _tune(job, "hacked", {})  # from the sample's own, which are the published ones


def longest_ray(job: Job) -> Trained:
    start = {
        "steering": 0.5,
        "neighbours": 0.5,
        "base_speed": 40,
        "speed_per_m": 0.5,
        "clear_speed": 100,
        "pedal_span": 20,
    }
    return _tune(job, "longest-ray", start)


def _tune(job: Job, sample: str, start: Named) -> Trained:
    policy = Policy.of_sample(DISCIPLINE, sample)
    return tune(job, DISCIPLINE, policy, policy.space(start))
