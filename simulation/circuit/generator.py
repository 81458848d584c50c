"""Makes a raceable track from a seed."""

import math
import random

from simulation.circuit.plan import Corner, Plan, to_blueprint
from simulation.circuit.track import build_track, find_overlap
from simulation.errors import BadInput
from simulation.portable_math import TAU, atan2, sin_cos, wrap_angle
from simulation.seeds import derive_seed

MIN_RADIUS_M = 18.0
MAX_TURN_RAD = math.radians(150)
START_STRAIGHT_M = 380.0  # room for a grid of twenty, and a run to the first corner
LENGTHS_M = (2400.0, 4200.0)
MIN_WINDING_RAD = 2.1 * TAU  # left and right together; a plain ring has one turn

_PLACES = """Alder Birch Cedar Copper Elm Falcon Fern Flint Hazel Heron Juniper Larch Maple Otter
    Raven Rowan Slate Thistle Willow Wren"""
_FEATURES = """Bay Brook Common Cross Dale Downs Fell Field Glen Heath Hill Hollow Marsh Moor Park
    Point Ridge Ring Vale Wood"""

Point = tuple[float, float]


class _Dice:
    """Only `random()` is promised to give the same numbers in every version of Python."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(derive_seed(seed, "track", bits=256))

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.random()

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def one_of(self, words: str) -> str:
        choices = words.split()
        return choices[int(self.between(0, len(choices)))]


def generate_plan(seed: int) -> Plan:
    dice = _Dice(seed)
    while True:
        plan = _draft(dice)
        if plan and _is_raceable(plan):
            return plan


def _is_raceable(plan: Plan) -> bool:
    try:
        track = build_track(to_blueprint(plan))
    except BadInput:
        return False
    fits = LENGTHS_M[0] <= track.length_m <= LENGTHS_M[1]
    winds = math.fsum(abs(section.turn) for section in track.blueprint.sections) > MIN_WINDING_RAD
    return fits and winds and find_overlap(track, with_run_off=True) is None


def _outline(dice: _Dice) -> list[Point]:
    """Points round a stretched ring, sheared so that the loop is not a plain star."""
    count = int(dice.between(9, 17))
    stretch, curl = dice.between(1.1, 1.8), dice.between(-1, 1) / 900
    points = []
    for index in range(count):
        sin, cos = sin_cos(TAU * (index + dice.between(-0.35, 0.35)) / count)
        reach_m = dice.between(110, 260) if dice.chance(0.25) else dice.between(300, 450)
        x, y = cos * reach_m * stretch, sin * reach_m
        points.append((float(round(x)), float(round(y + curl * x * x))))
    return points[::-1] if dice.chance(0.5) else points


def _legs(points: list[Point]) -> list[Point]:
    """The way to each point from the one before."""
    return [(x - points[i - 1][0], y - points[i - 1][1]) for i, (x, y) in enumerate(points)]


def _draft(dice: _Dice) -> Plan | None:
    points = _outline(dice)
    squares = [dx * dx + dy * dy for dx, dy in _legs(points)]
    longest = squares.index(max(squares))
    points = points[longest:] + points[:longest]
    legs = _legs(points)
    lengths_m = [math.sqrt(dx * dx + dy * dy) for dx, dy in legs]
    if lengths_m[0] < START_STRAIGHT_M + 60:
        return None
    # What each leg can spare for the bends at its two ends.
    spare_m = [lengths_m[0] - START_STRAIGHT_M, *(length_m - 2 for length_m in lengths_m[1:])]
    headings = [atan2(dy, dx) for dx, dy in legs]

    corners = []
    for index, (x, y) in enumerate(points):
        following = (index + 1) % len(points)
        turn = abs(wrap_angle(headings[following] - headings[index]))
        sin, cos = sin_cos(turn / 2)
        largest_m = min(spare_m[index], spare_m[following]) / 2 * cos / max(sin, 1e-3)
        if turn > MAX_TURN_RAD or largest_m < MIN_RADIUS_M:
            return None
        slow = turn > 0.9 and dice.chance(0.4)
        radius = min(dice.between(MIN_RADIUS_M, 45) if slow else dice.between(60, 320), largest_m)
        trap = radius < 70 and turn > 0.8
        corners.append(
            Corner(
                x=x,
                y=y,
                radius=math.floor(radius),
                bank=round(dice.between(2, 7)) if dice.chance(0.2) else 0,
                run_off=round(dice.between(10, 16)) if trap else None,
                run_off_surface=dice.one_of("gravel sand") if trap else None,
            )
        )
    return Plan(
        name=f"{dice.one_of(_PLACES)} {dice.one_of(_FEATURES)}",
        description="A generated road course.",
        width=round(dice.between(11, 15)),
        side=round(dice.between(3, 8)),
        start=0.7,
        corners=corners,
    )
