"""Follows each car along the centreline."""

import math

from simulation.f1tenth.state import Race
from simulation.kernel import kernel
from simulation.portable_math import clamp
from simulation.records import Record, Records
from simulation.timing.laps import wrap_distance

STRAYING_M = 0.5  # beyond the track's width
LOOK_LEGS = 2  # to either side, to see past a kink in the line


@kernel
def _foot(leg: Record, car: Record) -> tuple[float, float]:
    """How far along a leg the car is, and the square of its distance from there."""
    dx, dy = car.x - leg.x, car.y - leg.y
    along_m = clamp(dx * leg.along_x + dy * leg.along_y, 0.0, leg.length_m)
    dx, dy = dx - along_m * leg.along_x, dy - along_m * leg.along_y
    return along_m, dx * dx + dy * dy


@kernel
def find(legs: Records, car: Record) -> None:
    """Place a car that may be anywhere, and take the way that it faces as forwards."""
    least = math.inf
    for index in range(len(legs)):
        leg = legs[index]
        _, apart_m2 = _foot(leg, car)
        facing = car.cos * leg.along_x + car.sin * leg.along_y
        # On a crossroads, it is on the road that it faces along.
        misfit = apart_m2 - abs(facing)
        if misfit < least:
            least = misfit
            car.leg, car.direction = index, math.copysign(1.0, facing)
    _settle(legs, car)


@kernel
def _settle(legs: Records, car: Record) -> bool:
    """Walk along the line to the nearest place. A stretch that merely passes close by is never
    reached. False if the car is not on the track there."""
    count, searched = len(legs), -1
    along_m, least_m2 = _foot(legs[car.leg], car)
    while searched != car.leg:
        searched = car.leg
        for index in range(searched - LOOK_LEGS, searched + LOOK_LEGS + 1):
            around = index - count if index >= count else index + count if index < 0 else index
            foot_m, apart_m2 = _foot(legs[around], car)
            if apart_m2 < least_m2:
                car.leg, along_m, least_m2 = around, foot_m, apart_m2
    leg = legs[car.leg]
    car.from_line_m = leg.distance_m + along_m
    car.is_upper, car.at_bridge = leg.is_upper, leg.at_bridge
    is_left = (car.y - leg.y) * leg.along_x > (car.x - leg.x) * leg.along_y
    room_m = (leg.left_m if is_left else leg.right_m) + STRAYING_M
    return least_m2 <= room_m * room_m


@kernel
def gained_m(race: Race, car: Record) -> float:
    """How much further round the lap this tick has taken a car. Going back takes it off again."""
    was_from_line_m = car.from_line_m
    is_on_track = _settle(race.legs, car)
    gained = wrap_distance(car.from_line_m - was_from_line_m, race.session[0].length_m)
    gained *= car.direction
    if is_on_track:
        return gained
    # On a short cut the centreline passes faster than the ground does.
    dx, dy = car.x - car.was_x, car.y - car.was_y
    return min(gained, math.sqrt(dx * dx + dy * dy))
