"""What can be set about an F1TENTH match."""

from typing import Literal, Self

from pydantic import Field, model_validator

from simulation.rules import MAX_TICKS, MatchRules

DEFAULT_LAPS = 2


class Rules(MatchRules):
    ticks: int | None = Field(
        default=None,
        ge=1,
        le=MAX_TICKS,
        description="The most ticks, 100 to a second. Left out: the time that the laps need.",
    )
    laps: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        description="Race this many laps. Left out: a timed run if ticks are given, or else 2.",
    )
    crash: Literal["retire", "continue"] = Field(
        default="retire",
        description="retire puts out a car that hits a wall or rams another; continue does not.",
    )
    grip_limit: bool = Field(
        default=False, description="Tyres slide past 10.3 m/s² instead of gripping without limit."
    )
    noise: bool = Field(default=True, description="Noise of 1 cm on each beam of the scan.")
    pose: bool = Field(default=True, description="Controllers are told their x, y and yaw.")

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.ticks is None and self.laps is None:
            self.__dict__["laps"] = DEFAULT_LAPS
        return self
