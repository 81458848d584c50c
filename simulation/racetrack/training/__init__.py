"""The racetrack's training methods. Kernels are imported once one runs, to keep listing light."""

from functools import partial

from pydantic import Field

from simulation.training.method import Job, Method, Trained, on_demand
from simulation.validation import Strict


class Planning(Strict):
    tolerance: float = Field(
        default=1e-10, ge=1e-12, description="Stop once no value changes by more in a sweep."
    )


class Learning(Strict):
    episodes: int | None = Field(
        default=None,
        ge=1,
        le=10**12,
        description="To learn from, on each track. By default 10,000 for each drivable cell, "
        "and at most 10 million.",
    )
    learning_rate: float | None = Field(
        default=None,
        gt=0,
        le=1,
        description="Alpha at the start. By default from 0.03 to 0.8, higher for fewer episodes.",
    )
    exploration: float = Field(
        default=0.01, ge=0, le=1, description="Epsilon at the start: the chance of a random action."
    )
    decay: bool = Field(
        default=True, description="Let the learning rate and the exploration fall towards 0."
    )
    discount: float = Field(default=1.0, gt=0, le=1, description="Gamma.")
    random_starts: float = Field(
        default=0.8,
        ge=0,
        le=1,
        description="The share of episodes that begin on a random cell, not on the start line.",
    )


def _learn(job: Job, *, on_policy: bool) -> Trained:
    from simulation.racetrack.training.learning import learn

    return learn(job, on_policy=on_policy)


METHODS = {
    "value-iteration": Method(
        "Finds the optimal policy from the rules.", Planning, on_demand(f"{__name__}.planning:plan")
    ),
    "q-learning": Method(
        "Learns a table from experience, off-policy.",
        Learning,
        partial(_learn, on_policy=False),
        {"episodes": 1},
    ),
    "sarsa": Method(
        "Learns a table from experience, on-policy.",
        Learning,
        partial(_learn, on_policy=True),
        {"episodes": 1},
    ),
}
