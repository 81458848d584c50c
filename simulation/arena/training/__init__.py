"""The arena's training methods. Kernels are imported once one runs, to keep listing light."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from simulation.training.method import Experiment, Method, on_demand
from simulation.training.settings import VectorSettings, with_defaults
from simulation.validation import Strict

MAX_STATES = 64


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


class Evolution(VectorSettings):
    states: int = Field(
        default=4, ge=1, le=MAX_STATES, description="Of the machine. The paper's 4 take 258 bits."
    )
    mutation: float | None = Field(
        default=None,
        ge=0,
        le=1,
        description="The chance that a child's bit flips. Left out: the paper's 0.04, or less "
        "where that would flip over 12 bits.",
    )
    newcomers: float = Field(
        default=0.5, ge=0, le=1, description="The share of each generation that is random."
    )
    retest_parents: bool = Field(
        default=True, description="The two parents live again, in place of two newcomers."
    )
    reflex_share: float = Field(
        default=0.5,
        ge=0,
        le=1,
        description="In this share of the generations, the first, a machine's move depends only "
        "on where the pyramid is.",
    )

    @property
    def breeding(self) -> dict[str, Any]:
        """The settings that only the optimizer `ga` takes."""
        return self.model_dump(include={"mutation", "newcomers", "retest_parents", "reflex_share"})

    @model_validator(mode="after")
    def _ignores_nothing(self) -> Self:
        if self.optimizer != "ga" and (unused := self.model_fields_set & self.breeding.keys()):
            raise ValueError(f"{min(unused)} is for the optimizer ga, not {self.optimizer}")
        return self


def _as_list(given: Any) -> Any:
    if isinstance(given, str):
        return given.split(",")
    return given if isinstance(given, list | tuple) else [given]


class Evolutions(Evolution):
    life: Annotated[tuple[int, ...], BeforeValidator(_as_list)] = Field(
        default=(60, 120),
        min_length=1,
        max_length=10,
        description="Seconds of life at the start, with commas between.",
    )
    runs: int = Field(default=3, ge=1, le=100, description="For each of those.")
    test_lives: int = Field(
        default=100, ge=2, le=10_000, description="For each robot and arena, on unseen seeds."
    )


_PAPERS = {"optimizer": "ga", "population": 12, "generations": 39, "fresh_seeds": True}

METHODS = {
    "perceptrons": Method(
        "Teaches WoxBot's two perceptrons to see, by back-propagation on rendered views.",
        Backpropagation,
        on_demand(f"{__name__}.perceptrons:train"),
        {"views": 100, "epochs": 1},
    ),
    "ga": Method(
        "Evolves WoxBot's state machine, by the paper's genetic algorithm.",
        with_defaults(Evolution, **_PAPERS, repeats=8),
        on_demand(f"{__name__}.evolution:train"),
        {"population": 2, "generations": 1, "repeats": 1, "ticks": 1, "validation": "none"},
    ),
}

EXPERIMENTS = {
    "woxbot": Experiment(
        "Evolves WoxBot's machine with the paper's settings, and tests the winners.",
        with_defaults(Evolutions, **_PAPERS, retest_parents=False, reflex_share=0, validation=()),
        on_demand(f"{__name__}.experiment:run"),
        lambda: ["woxbot"],
    )
}
