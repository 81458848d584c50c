"""A track as venues and replays keep it: a chain of straights and arcs, with cross-sections."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from simulation.circuit.state import MAX_CARS
from simulation.errors import BadInput
from simulation.validation import Strict

MAX_SECTIONS = 20_000
MIN_LENGTH_M = 300
MAX_LENGTH_M = 50_000
MIN_WIDTH_M, MAX_WIDTH_M = 5, 100

RoadWidth = Annotated[float, Field(ge=MIN_WIDTH_M, le=MAX_WIDTH_M)]
StripWidth = Annotated[float, Field(ge=0, le=200)]
Bank = Annotated[float, Field(ge=-45, le=45)]
Height = Annotated[float, Field(ge=-10_000, le=10_000)]
Look = Literal["asphalt", "concrete", "kerb", "dirt", "grass", "sand", "gravel"]


class Surface(Strict):
    friction: float = Field(ge=0, le=3)  # multiplies tyre grip
    rolling_resistance: float = Field(default=0.001, ge=0, le=1)  # drag per unit of wheel load
    roughness: float = Field(default=0, ge=0, le=1)  # the height of its bumps, in metres
    look: Look | None = None  # how it is drawn, if its name is not one of these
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


class Grid(Strict):
    """Where cars start, in metres behind the line."""

    abreast: int = Field(default=2, ge=1, le=MAX_CARS)
    first: float = Field(default=25, ge=0)
    spacing: float = Field(default=20, ge=5)  # from one row to the next
    stagger: float = Field(default=10, ge=0)  # from one car of a row to the next
    pole: Literal["left", "right"] | None = None  # left out, the inside of the first bend

    def behind_line_m(self, slot: int) -> float:
        row, place = divmod(slot, self.abreast)
        return self.first + row * self.spacing + place * self.stagger


class Blueprint(Strict):
    """The first section begins on the start line, at the origin."""

    description: str = Field(default="", max_length=500)
    heading: float = Field(default=0, ge=-7, le=7)  # at the start line, anticlockwise from +x
    grid: Grid = Grid()
    surfaces: dict[str, Surface] = Field(max_length=500)
    sections: list[Section] = Field(min_length=1, max_length=MAX_SECTIONS)

    @property
    def length_m(self) -> float:
        return math.fsum(section.length for section in self.sections)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        check_lap_length(self.length_m)
        if max(map(self.grid.behind_line_m, range(MAX_CARS))) >= self.length_m:
            raise ValueError(f"a grid of {MAX_CARS} cars is longer than the lap")
        for section in self.sections:
            for name in surface_names(section):
                if name not in self.surfaces:
                    known = ", ".join(self.surfaces)
                    raise ValueError(f"there is no surface {name!r}; choose from {known}")
        return self


def check_lap_length(length_m: float) -> None:
    if not MIN_LENGTH_M <= length_m <= MAX_LENGTH_M:
        raise BadInput(
            f"A lap must be {MIN_LENGTH_M} to {MAX_LENGTH_M:,} m long, not {length_m:,.0f} m"
        )


def surface_names(section: Section) -> list[str]:
    verges = (section.left, section.right)
    return [
        section.surface,
        *(name for v in verges for name in (v.border_surface, v.side_surface, v.barrier)),
    ]
