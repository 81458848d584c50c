"""An arena as its file describes it. The origin is its south-west corner, with y to the north."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from simulation.arena.state import MAX_ITEMS
from simulation.validation import Strict

MAX_SIDE_M = 60
MAX_OBSTACLES = 40
WALL_HEIGHT_M = 1.0
_SLACK_M = 1e-9  # 0.1 + 0.2 is more than 0.3


class Obstacle(Strict):
    """A box, by its south-west corner."""

    x: float = Field(ge=0)
    y: float = Field(ge=0)
    width: float = Field(ge=0.1)
    depth: float = Field(ge=0.1)
    height: float = Field(default=WALL_HEIGHT_M, ge=0.1, le=5)


class Lighting(Strict):
    ambient: float = Field(default=0.55, ge=0, le=1)
    sun: float = Field(default=0.45, ge=0, le=1)
    azimuth: float = Field(default=60, ge=-360, le=360)  # degrees, counter-clockwise from east
    elevation: float = Field(default=40, ge=0, le=90)

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        if self.ambient + self.sun < 0.1:
            raise ValueError("it is too dark to see; ambient and sun must add up to 0.1 or more")
        return self


class Plan(Strict):
    name: str = ""
    description: str = Field(default="", max_length=500)
    width: float = Field(default=20, ge=4, le=MAX_SIDE_M)
    depth: float = Field(default=20, ge=4, le=MAX_SIDE_M)
    pyramids: int = Field(default=8, ge=0, le=MAX_ITEMS)
    cubes: int = Field(default=8, ge=0, le=MAX_ITEMS)
    # In seconds:
    reward: float = Field(default=8, ge=0, le=600)
    penalty: float = Field(default=7, ge=0, le=600)
    respawn: float = Field(default=2, ge=0.1, le=600)
    light: Lighting = Lighting()
    obstacles: tuple[Obstacle, ...] = Field(default=(), max_length=MAX_OBSTACLES)

    @field_validator("penalty", mode="before")
    @classmethod
    def _is_not_signed(cls, penalty: Any) -> Any:
        if isinstance(penalty, int | float) and penalty < 0:
            raise ValueError(f"it is the seconds that a cube takes away, so write {-penalty}")
        return penalty

    @model_validator(mode="after")
    def _holds_its_obstacles(self) -> Self:
        for number, box in enumerate(self.obstacles, 1):
            if max(box.x + box.width - self.width, box.y + box.depth - self.depth) > _SLACK_M:
                raise ValueError(
                    f"obstacle {number} reaches to ({box.x + box.width:g}, {box.y + box.depth:g}), "
                    f"beyond the floor of {self.width:g} by {self.depth:g} m"
                )
        return self
