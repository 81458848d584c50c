"""What can be set about a soccer match."""

from typing import Self

from pydantic import Field, model_validator

from simulation.rules import MAX_TICKS, MatchRules
from simulation.soccer.state import TICKS_PER_S

DEFAULT_HALF_S = 90.0


class Rules(MatchRules):
    half_seconds: float | None = Field(
        default=None,
        ge=1,
        le=3600,
        description="The length of a half. Left out: half of the ticks if given, or else 90.",
    )
    ticks: int | None = Field(
        default=None,
        ge=1,
        le=MAX_TICKS,
        description="The most ticks, 33 to a second. Left out: the time that the match needs.",
    )
    decider: bool = Field(
        default=False,
        description="Settle a draw by a golden goal, then penalties, so that one team wins.",
    )
    stuck_seconds: float = Field(
        default=5,
        ge=1,
        le=3600,
        description="A ball that stays within 10 cm for this long brings a free ball.",
    )

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.ticks is None and self.half_seconds is None:
            self.__dict__["half_seconds"] = DEFAULT_HALF_S
        return self

    @property
    def half_ticks(self) -> int:
        """Both halves are shortened alike to fit in `ticks`."""
        wanted = round(self.half_seconds * TICKS_PER_S) if self.half_seconds else MAX_TICKS
        return min(wanted, ((self.ticks or MAX_TICKS) + 1) // 2)
