"""The settings of `neat`, `rules` and `td`. This file stays free of Numba, for `racecraft list`."""

from pydantic import Field

from simulation.training.settings import SearchSettings


class _Recoverable(SearchSettings):
    recovery: bool = Field(
        default=False,
        description="Add a way out when stuck, turned round or off the road. The paper's had none.",
    )


class Neat(_Recoverable):
    population: int = Field(default=100, ge=2, le=10_000, description="Networks at a time.")
    generations: int = Field(default=170, ge=1, le=1_000_000, description="Rounds of them.")
    most_damage: float = Field(
        default=100, ge=0, le=10_000, description="A trial ends once the damage is more."
    )


class RuleTable(_Recoverable):
    population: int = Field(
        default=16, ge=2, le=10_000, description="Tables at a time: the individual, and variants."
    )
    generations: int = Field(default=400, ge=1, le=1_000_000, description="Rounds of them.")


class TemporalDifference(SearchSettings):
    population: int = Field(
        default=4, ge=1, le=256, description="Cars that learn at a time, on each venue."
    )
    generations: int = Field(
        default=200, ge=1, le=2000, description="Rounds, after each of which they pool it."
    )
    step_size: float = Field(
        default=0.8, gt=0, le=1, description="Alpha at the start. It falls to a tenth."
    )
    exploration: float = Field(
        default=0.1, ge=0, le=1, description="Epsilon at the start. It falls to a tenth."
    )
    discount: float = Field(default=0.97, ge=0, lt=1, description="Gamma, for each 0.1 s.")
    trace_decay: float = Field(default=0.8, ge=0, le=1, description="Lambda.")
