"""The arena's training methods. Kernels are imported once one runs, to keep listing light."""

from pydantic import Field

from simulation.training.method import Job, Method, Trained
from simulation.validation import Strict


class Backpropagation(Strict):
    views: int = Field(
        default=60_000,
        ge=100,
        le=1_000_000,
        description="To learn from, in all. A fifth as many again are kept for the test.",
    )
    epochs: int = Field(default=40, ge=1, le=10_000, description="Passes through the views.")
    learning_rate: float = Field(
        default=0.03, gt=0, le=1, description="Adam's step at the start. It falls towards 0."
    )


def _train_perceptrons(job: Job) -> Trained:
    from simulation.arena.training.perceptrons import train

    return train(job)


METHODS = {
    "perceptrons": Method(
        "Teaches WoxBot's two perceptrons to see, by back-propagation on rendered views.",
        Backpropagation,
        _train_perceptrons,
    )
}
