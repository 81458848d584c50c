"""A pitch's settings: its document and its generator."""

import math
import random
from typing import Literal, Self

from pydantic import Field, model_validator

from simulation.discipline import Json, Venue
from simulation.seeds import derive_seed, generated_name
from simulation.soccer import state
from simulation.validation import Strict, validated

AREA_DEPTH_M, AREA_BEYOND_POST_M = 0.15, 0.05
CIRCLE_M = 0.2  # its radius
# The marks, as shares of the way from the centre to the end and to the side.
MARK_ALONG, MARK_ACROSS = 0.5, 0.6

ROBOT = {
    "size_m": state.ROBOT_M,
    "mass_kg": state.ROBOT_KG,
    "wheel_radius_m": state.WHEEL_RADIUS_M,
    "top_speed_m_s": state.TOP_SPEED_M_S,
    "motor_lag_s": state.MOTOR_LAG_S,
}
BALL = {"radius_m": state.BALL_RADIUS_M, "mass_kg": state.BALL_KG}


class Following(Strict):
    """Makes a pitch one for ball following. The defaults are the paper's."""

    scenarios: Literal["one", "eight", "random"] = "eight"
    count: int = Field(default=8, ge=1, le=100)  # more could overflow the score in a frame
    seconds: float = Field(default=0.75, ge=0.1, le=10)  # of each

    @model_validator(mode="after")
    def _count_fits(self) -> Self:
        fixed = {"one": 1, "eight": 8}.get(self.scenarios, self.count)
        if "count" in self.model_fields_set and self.count != fixed:
            raise ValueError(f'count is {self.count}, but only "random" scenarios take a count')
        self.__dict__["count"] = fixed
        return self

    @property
    def scenario_ticks(self) -> int:
        return round(self.seconds * state.TICKS_PER_S)


class Pitch(Strict):
    """The defaults are MiroSot's."""

    description: str = Field(default="", max_length=300)
    length_m: float = Field(default=1.5, ge=1, le=5)
    width_m: float = Field(default=1.3, ge=0.8, le=4)
    goal_width_m: float = Field(default=0.4, ge=0.15)
    goal_depth_m: float = Field(default=0.1, ge=0.08, le=0.3)
    corner_m: float = Field(default=0.07, ge=0, le=0.2)
    grip: float = Field(default=0.7, ge=0.1, le=2)  # friction between wheel and floor
    rolling_friction: float = Field(default=0.025, ge=0.001, le=0.2)  # the ball's
    following: Following | None = None

    @model_validator(mode="after")
    def _goal_fits(self) -> Self:
        widest_m = round(self.width_m - 2 * (self.corner_m + state.ROBOT_M), 6)
        if self.goal_width_m > widest_m:
            raise ValueError(
                f"goal_width_m is {self.goal_width_m:g}, but width_m and corner_m leave room for "
                f"{widest_m:g} at most"
            )
        return self

    @property
    def area_width_m(self) -> float:
        return round(self.goal_width_m + 2 * AREA_BEYOND_POST_M, 6)

    def record(self) -> tuple[float, ...]:
        """As `state.PITCH`."""
        halves = self.length_m / 2, self.width_m / 2, self.goal_width_m / 2
        area = self.area_width_m / 2, AREA_DEPTH_M
        return *halves, self.goal_depth_m, self.corner_m, *area, self.grip, self.rolling_friction

    def figures(self) -> Json:
        """What controllers and the viewer are told."""
        markings = {
            "area_width_m": self.area_width_m,
            "area_depth_m": AREA_DEPTH_M,
            "circle_m": CIRCLE_M,
        }
        pitch = self.model_dump(exclude={"description", "following"}) | markings
        return {"pitch": pitch, "robot": dict(ROBOT), "ball": dict(BALL)}

    def marks(self) -> list[list[float]]:
        """Those for penalties and for free balls."""
        x, y = self.length_m / 2 * MARK_ALONG, self.width_m / 2 * MARK_ACROSS
        return [[along * x, across * y] for along in (-1, 1) for across in (-1, 0, 1)]

    def outline(self) -> list[tuple[float, float]]:
        """The walls, anticlockwise."""
        x, y, post = self.length_m / 2, self.width_m / 2, self.goal_width_m / 2
        quarter = [(x + self.goal_depth_m, post), (x, post)]
        quarter += [(x, y - self.corner_m), (x - self.corner_m, y)]
        half = quarter + [(-x, y) for x, y in reversed(quarter)]
        return half + [(-x, -y) for x, y in half]


def pitch_of(venue: Venue) -> Pitch:
    return validated(Pitch, venue.document, "The pitch")


def generate_pitch(seed: int) -> Venue:
    """Near enough to the standard one for the same tactics, but not for the same constants."""
    draw = random.Random(derive_seed(seed, "pitch", bits=256)).random

    def among(low: int, high: int, per_unit: int) -> float:
        return (low + math.floor(draw() * (high - low + 1))) / per_unit

    pitch = Pitch(
        length_m=among(140, 180, 100),
        width_m=among(120, 150, 100),
        goal_width_m=among(36, 48, 100),
        grip=among(55, 85, 100),
        rolling_friction=among(18, 35, 1000),
    )
    return Venue(generated_name("Pitch", seed), pitch.model_dump())
