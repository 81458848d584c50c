"""What can be set about a circuit match, and about a seat in one."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simulation.rules import MAX_TICKS, MatchRules
from simulation.schooling.rules import Budget, Mode, settle_budget
from simulation.validation import Strict

DEFAULT_TICKS = 10_000
ImageSide = Annotated[int, Field(ge=16, le=256)]


class Rules(MatchRules):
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
    countdown: bool = Field(default=False, description="Hold the cars for the first 49 ticks.")
    preset: Annotated[Literal["scr", "2008"], BeforeValidator(lambda name: str(name).lower())] = (
        Field(
            default="scr",
            description="scr, or 2008 for that paper's sensors, 100 m ranges and 45 degree lock.",
        )
    )
    lag: bool = Field(
        default=False, description="A slow controller acts late instead of running out of time."
    )
    vision: bool = Field(default=False, description="Add image, the view through the windscreen.")
    image_width: ImageSide = Field(default=64, description="With vision: 16 to 256 pixels.")
    image_height: ImageSide = Field(default=64, description="With vision: 16 to 256 pixels.")
    range_finders: bool = Field(
        default=True,
        description="With vision, off leaves only the image to tell of the road and other cars.",
    )
    learning: Mode = None
    budget: Budget = None

    @model_validator(mode="after")
    def _can_be_taught(self) -> Self:
        settle_budget(self)
        if self.learning and self.laps:
            raise ValueError("a learner's exam is a timed run, so give ticks and not laps")
        if self.learning and (self.lag or self.vision):
            raise ValueError(f"learning cannot be combined with {'lag' if self.lag else 'vision'}")
        return self

    @model_validator(mode="after")
    def _can_see(self) -> Self:
        if not (self.vision or self.range_finders):
            raise ValueError("with range_finders off and vision off, a car could sense no road")
        if not self.vision and (self.image_width, self.image_height) != (64, 64):
            raise ValueError("image_width and image_height need the rule vision")
        return self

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
