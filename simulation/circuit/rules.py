"""What can be set about a circuit match, and about a seat in one."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from simulation.validation import Strict

DEFAULT_TICKS = 10_000
MAX_TICKS = 10_000_000


class Rules(Strict):
    ticks: int | None = Field(
        default=None,
        ge=1,
        le=MAX_TICKS,
        description="The most ticks, 50 to a second. Left out: 10,000, or the time the laps need.",
    )
    laps: int | None = Field(
        default=None, ge=1, le=1000, description="Race this many laps. Left out: a timed run."
    )
    noise: bool = Field(default=False, description="Noise on track, opponents and focus.")
    jitter: bool = Field(default=True, description="The seed moves each car a little on the grid.")
    damage: bool = Field(default=True, description="Damage adds drag and, past 10,000, wrecks.")
    fuel: bool = Field(default=True, description="The engine burns fuel, and can run out.")

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.ticks is None and self.laps is None:
            self.__dict__["ticks"] = DEFAULT_TICKS
        return self


class Setup(Strict):
    """`angles` are degrees from the nose; negative is left."""

    angles: list[Annotated[float, Field(ge=-180, le=180)]] = Field(
        default=[float(angle) for angle in range(-90, 91, 10)], min_length=19, max_length=19
    )
