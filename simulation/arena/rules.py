"""What can be set about an arena match. The rest belongs to the venue."""

from pydantic import Field

from simulation.rules import MatchRules


class Rules(MatchRules):
    life: int = Field(
        default=60,
        ge=1,
        le=3600,
        description="Seconds of life at the start: 60 or 120 in the paper.",
    )
    ticks: int = Field(
        default=6000,
        ge=1,
        le=1_000_000,
        description="The cap on a life, 10 to a second. Robots that reach it rank by life left.",
    )
    image_width: int = Field(default=32, ge=4, le=512, description="Of the image, in pixels.")
    image_height: int = Field(default=24, ge=4, le=512, description="Of the image, in pixels.")
