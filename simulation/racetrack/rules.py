"""What can be set about a racetrack match."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simulation.rules import MAX_TICKS, MatchRules
from simulation.schooling.rules import Budget, Mode, settle_budget


class Rules(MatchRules):
    crash: Annotated[
        Literal["stop", "restart"], BeforeValidator(lambda name: str(name).lower())
    ] = Field(
        default="stop",
        description="After a crash: stop beside the wall, or restart from the start cell.",
    )
    failure: float = Field(
        default=0.1, ge=0, le=0.999, description="The probability that an acceleration fails."
    )
    episodes: int = Field(
        default=1,
        ge=1,
        le=10_000,
        description="Races from start to finish in one match. The score is their mean.",
    )
    ticks: int = Field(
        default=1000,
        ge=1,
        le=MAX_TICKS,
        description="The most moves in an episode. An unfinished episode counts as this many.",
    )
    learning: Mode = None
    budget: Budget = None

    @model_validator(mode="after")
    def _can_be_taught(self) -> Self:
        settle_budget(self)
        return self

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.episodes * self.ticks > MAX_TICKS:
            raise ValueError(f"episodes times ticks may be at most {MAX_TICKS:,}")
        return self
