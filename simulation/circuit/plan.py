"""A track as people draw one: a polygon whose corners are rounded off. It always closes."""

import math
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from simulation.circuit.blueprint import (
    STANDARD_SURFACES,
    Bank,
    Blueprint,
    Height,
    RoadWidth,
    Section,
    StripWidth,
    Surface,
    Verge,
)
from simulation.errors import BadInput
from simulation.portable_math import atan2, sin_cos, wrap_angle
from simulation.validation import Strict, validated

MAX_CORNERS = 2000
MIN_START_STRAIGHT_M = 30.0  # a shorter straight also has no room for ramps
RAMP_M = 40.0  # over which a straight takes on the next corner's width, bank and run-off

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class Corner(Strict):
    x: Coordinate
    y: Coordinate
    radius: float = Field(gt=0, le=10_000)
    height: Height = 0
    bank: Bank = 0  # degrees; positive leans into the bend
    # Left out, these are the track's own.
    width: RoadWidth | None = None
    surface: str | None = None
    run_off: StripWidth | None = None  # on the outside of the bend
    run_off_surface: str | None = None


class Plan(Strict):
    name: str = Field(default="", max_length=60)
    description: str = Field(default="", max_length=500)
    width: RoadWidth = 12
    surface: str = "asphalt"
    kerb: StripWidth = 1  # in bends
    side: StripWidth = 6
    side_surface: str = "grass"
    start: float = Field(default=0.6, gt=0, lt=1)  # along the straight before the first corner
    surfaces: dict[str, Surface] = {}
    corners: list[Corner] = Field(min_length=3, max_length=MAX_CORNERS)


@dataclass(frozen=True)
class _Leg:
    """A side of the polygon, up to its corner."""

    length_m: float
    heading: float


def to_blueprint(plan: Plan) -> Blueprint:
    corners = plan.corners
    count = len(corners)
    legs = [_leg(corners[index - 1], corner) for index, corner in enumerate(corners)]
    turns = [wrap_angle(legs[(i + 1) % count].heading - legs[i].heading) for i in range(count)]
    cuts_m = [_cut_m(corner.radius, turn) for corner, turn in zip(corners, turns, strict=True)]
    bends = [_bend(plan, corner, turn) for corner, turn in zip(corners, turns, strict=True)]

    sections: list[Section] = []
    for index, bend in enumerate(bends):
        straight_m = legs[index].length_m - cuts_m[index - 1] - cuts_m[index]
        if straight_m < (MIN_START_STRAIGHT_M if index == 0 else -0.01) or not legs[index].length_m:
            raise BadInput(
                f"Corners {index or count} and {index + 1} are {legs[index].length_m:,.0f} m "
                f"apart, too close for their radii. Move them apart or make a radius smaller."
            )
        sections += [*_straight(plan, bends[index - 1], bend, straight_m), bend]

    # The lap so far begins at the last corner's exit, with a ramp and then the plain straight.
    ramp, straight, *rest = sections
    before_m = straight.length * plan.start
    line_height = straight.height + (rest[0].height - straight.height) * plan.start
    sections = [
        straight.model_copy(update={"length": straight.length - before_m, "height": line_height}),
        *rest,
        ramp,
        straight.model_copy(update={"length": before_m}),
    ]
    blueprint = {
        "description": plan.description,
        "heading": legs[0].heading,
        "surfaces": STANDARD_SURFACES | plan.surfaces,
        "sections": [section for section in sections if section.length > 1e-6],
    }
    return validated(Blueprint, blueprint, "The track")


def _leg(start: Corner, end: Corner) -> _Leg:
    dx, dy = end.x - start.x, end.y - start.y
    return _Leg(math.sqrt(dx * dx + dy * dy), atan2(dy, dx))


def _cut_m(radius_m: float, turn: float) -> float:
    """How far from the polygon's corner its arc begins."""
    sin, cos = sin_cos(abs(turn) / 2)
    return radius_m * sin / max(cos, 1e-9)


def _bend(plan: Plan, corner: Corner, turn: float) -> Section:
    inside = Verge(border=plan.kerb, side=plan.side, side_surface=plan.side_surface)
    outside = Verge(
        border=plan.kerb,
        side=plan.side if corner.run_off is None else corner.run_off,
        side_surface=corner.run_off_surface or plan.side_surface,
    )
    return Section.model_construct(
        length=corner.radius * abs(turn),
        turn=turn,
        width=corner.width or plan.width,
        surface=corner.surface or plan.surface,
        bank=corner.bank if turn > 0 else -corner.bank,
        height=corner.height,
        left=inside if turn > 0 else outside,
        right=outside if turn > 0 else inside,
    )


def _straight(plan: Plan, before: Section, after: Section, length_m: float) -> list[Section]:
    """A ramp out of one bend, the plain straight, and a ramp into the next."""
    if length_m < MIN_START_STRAIGHT_M:
        return [before.model_copy(update={"length": length_m, "turn": 0})]
    ramp_m = min(RAMP_M, length_m / 3)
    ramp_rise_m = (after.height - before.height) * ramp_m / length_m
    verge = Verge(side=plan.side + plan.kerb, side_surface=plan.side_surface)
    plain = Section(length=ramp_m, width=plan.width, surface=plan.surface, left=verge, right=verge)
    return [
        before.model_copy(update={"length": ramp_m, "turn": 0, "surface": plan.surface}),
        plain.model_copy(
            update={"length": length_m - 2 * ramp_m, "height": before.height + ramp_rise_m}
        ),
        plain.model_copy(update={"height": after.height - ramp_rise_m}),
    ]
