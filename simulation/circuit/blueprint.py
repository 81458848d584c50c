"""A track as venues and replays keep it: a chain of straights and arcs, with cross-sections."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from simulation.validation import Strict

MAX_SECTIONS = 20_000
MIN_LENGTH_M = 300
MAX_LENGTH_M = 50_000

RoadWidth = Annotated[float, Field(ge=5, le=100)]
StripWidth = Annotated[float, Field(ge=0, le=200)]
Bank = Annotated[float, Field(ge=-45, le=45)]
Height = Annotated[float, Field(ge=-10_000, le=10_000)]


class Surface(Strict):
    friction: float = Field(ge=0, le=3)  # multiplies tyre grip
    rolling_resistance: float = Field(default=0.001, ge=0, le=1)  # drag per unit of wheel load
    roughness: float = Field(default=0, ge=0, le=1)  # the height of its bumps, in metres
    # As a barrier:
    damage: float = Field(default=10, ge=0, le=100)
    rebound: float = Field(default=0.5, ge=0, le=2)


STANDARD_SURFACES = {
    "asphalt": Surface(friction=1.2),
    "concrete": Surface(friction=1.1, rolling_resistance=0.0015),
    "kerb": Surface(friction=1.1, rolling_resistance=0.002),
    "dirt": Surface(friction=0.9, rolling_resistance=0.006, roughness=0.02),
    "grass": Surface(friction=0.4, rolling_resistance=0.01, roughness=0.05),
    "sand": Surface(friction=0.6, rolling_resistance=0.1, roughness=0.03),
    "gravel": Surface(friction=0.6, rolling_resistance=0.15, roughness=0.03),
    "barrier": Surface(friction=0),
}


class Verge(Strict):
    """What lies on one side of the road, going outward: a border, a side strip and a barrier."""

    border: StripWidth = 0
    border_surface: str = "kerb"
    side: StripWidth = 0
    side_surface: str = "grass"
    barrier: str = "barrier"


class Section(Strict):
    """Widths, bank and height are those at its start, and change evenly to the next section's."""

    length: float = Field(gt=0, le=MAX_LENGTH_M)
    turn: float = Field(default=0, ge=-7, le=7)  # radians; positive is left
    width: RoadWidth
    surface: str = "asphalt"
    bank: Bank = 0  # degrees; positive raises the right edge, as a left turn wants
    height: Height = 0
    left: Verge = Verge()
    right: Verge = Verge()


class Blueprint(Strict):
    """The first section begins on the start line, at the origin."""

    description: str = Field(default="", max_length=500)
    heading: float = Field(default=0, ge=-7, le=7)  # at the start line, anticlockwise from +x
    surfaces: dict[str, Surface] = Field(max_length=500)
    sections: list[Section] = Field(min_length=1, max_length=MAX_SECTIONS)

    @property
    def length_m(self) -> float:
        return math.fsum(section.length for section in self.sections)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not MIN_LENGTH_M <= self.length_m <= MAX_LENGTH_M:
            raise ValueError(
                f"a lap is {self.length_m:,.0f} m long, and must be {MIN_LENGTH_M} to "
                f"{MAX_LENGTH_M:,} m"
            )
        for section in self.sections:
            for name in surface_names(section):
                if name not in self.surfaces:
                    known = ", ".join(self.surfaces)
                    raise ValueError(f"there is no surface {name!r}; choose from {known}")
        return self


def surface_names(section: Section) -> list[str]:
    verges = (section.left, section.right)
    return [
        section.surface,
        *(name for v in verges for name in (v.border_surface, v.side_surface, v.barrier)),
    ]
