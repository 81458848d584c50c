"""Keeps cars out of walls and out of each other. A hit neither bounces a car nor turns it."""

import math

from simulation.f1tenth.boxes import Box, wall_box, way_out
from simulation.f1tenth.dynamics import KINEMATIC_M_S
from simulation.f1tenth.lidar.walls import Walls, rows_near, segments_near
from simulation.f1tenth.state import AT_FAULT, HIT_CAR, HIT_WALL, Race
from simulation.kernel import kernel
from simulation.portable_math import atan2, clamp, sin_cos
from simulation.records import Record

SLACK_M = 0.001  # left between things that have been parted
WALL_FRICTION = 0.5
MOST_SLIP_TAN = 0.5  # of what a hit leaves sideways, the tyres at once take all beyond this
RAMMING_M_S = 2.0  # closing any faster is not racing contact
WRONG_WAY_M_S = 0.5
# Parting one pair can press another together. What is still wedged after so many tries goes back.
PARTINGS = 12


@kernel
def walls_round(race: Race, car: Record) -> Walls:
    return race.upper_walls if car.is_upper else race.walls


@kernel
def can_meet(race: Race, first: int, second: int) -> bool:
    """Whether the second car is on the track, and no bridge lies between the two."""
    a, b = race.cars[first], race.cars[second]
    return race.active[second] and (a.is_upper == b.is_upper or not (a.at_bridge | b.at_bridge))


@kernel
def _boxes(car: Record, length_m: float, width_m: float) -> tuple[Box, Box]:
    """Where it is, and where it was."""
    return (
        (car.x, car.y, car.cos, car.sin, length_m / 2, width_m / 2),
        (car.was_x, car.was_y, car.was_cos, car.was_sin, length_m / 2, width_m / 2),
    )


@kernel
def _reach_m(car: Record, length_m: float, width_m: float) -> float:
    """No part of it has been further than this from where its centre now is."""
    moved_m = abs(car.x - car.was_x) + abs(car.y - car.was_y)
    return math.sqrt(length_m * length_m + width_m * width_m) / 2 + moved_m + SLACK_M


@kernel
def _velocity(car: Record) -> tuple[float, float]:
    sin, cos = sin_cos(car.heading + (car.slip_rad if car.speed_m_s >= KINEMATIC_M_S else 0.0))
    return car.speed_m_s * cos, car.speed_m_s * sin


@kernel
def _set_velocity(car: Record, x_m_s: float, y_m_s: float) -> None:
    ahead_m_s = x_m_s * car.cos + y_m_s * car.sin
    speed_m_s, car.slip_rad = ahead_m_s, 0.0
    if ahead_m_s >= KINEMATIC_M_S:
        tan = clamp((y_m_s * car.cos - x_m_s * car.sin) / ahead_m_s, -MOST_SLIP_TAN, MOST_SLIP_TAN)
        speed_m_s, car.slip_rad = ahead_m_s * math.sqrt(1 + tan * tan), atan2(tan, 1.0)
    if abs(speed_m_s) < abs(car.speed_m_s):
        car.yaw_rate *= speed_m_s / car.speed_m_s
    car.speed_m_s = speed_m_s


@kernel
def halt(car: Record) -> None:
    car.speed_m_s = car.yaw_rate = car.slip_rad = 0.0


@kernel
def remember_pose(car: Record) -> None:
    car.was_x, car.was_y, car.was_heading = car.x, car.y, car.heading
    car.was_sin, car.was_cos = car.sin, car.cos


@kernel
def _put_back(car: Record) -> None:
    car.x, car.y, car.heading = car.was_x, car.was_y, car.was_heading
    car.sin, car.cos = car.was_sin, car.was_cos
    halt(car)


@kernel
def _deepest_wall(walls: Walls, car: Record, chassis: Record) -> tuple[float, float, float]:
    """Against walls a car is only as long as its wheelbase, as in f1tenth_gym."""
    length_m = chassis.lf + chassis.lr
    box, was = _boxes(car, length_m, chassis.width)
    reach_m = _reach_m(car, length_m, chassis.width)
    deepest = (0.0, 0.0, 0.0)
    first_row, last_row = rows_near(walls, car.y, reach_m)
    for row in range(first_row, last_row):
        first, last = segments_near(walls, row, car.x, reach_m)
        for index in range(first, last):
            x0, y0 = walls.segments[index, 0], walls.segments[index, 1]
            x1, y1 = walls.segments[index, 2], walls.segments[index, 3]
            dx, dy = x1 - x0, y1 - y0
            area = dx * (car.y - y0) - dy * (car.x - x0)
            if area * area <= reach_m * reach_m * (dx * dx + dy * dy):
                wall = wall_box(x0, y0, x1, y1)
                way = way_out(box, was, wall, wall)
                if way[0] > deepest[0]:
                    deepest = way
    return deepest


@kernel
def _hit_walls(walls: Walls, car: Record, chassis: Record, is_wedged: bool) -> bool:
    depth_m, out_x, out_y = _deepest_wall(walls, car, chassis)
    if depth_m == 0:
        return False
    car.flags |= HIT_WALL
    if is_wedged:
        _put_back(car)
        return True
    car.x += out_x * (depth_m + SLACK_M)
    car.y += out_y * (depth_m + SLACK_M)
    x_m_s, y_m_s = _velocity(car)
    closing_m_s = -(x_m_s * out_x + y_m_s * out_y)
    if closing_m_s > 0:
        along_m_s = y_m_s * out_x - x_m_s * out_y
        along_m_s -= clamp(along_m_s, -WALL_FRICTION * closing_m_s, WALL_FRICTION * closing_m_s)
        _set_velocity(car, -out_y * along_m_s, out_x * along_m_s)
    return True


@kernel
def _blame(race: Race, car: Record, x_m_s: float, y_m_s: float, towards_m_s: float) -> float:
    """The greater is at fault: a car that goes the wrong way, or else the one that ran in."""
    if len(race.legs):
        leg = race.legs[car.leg]
        if (x_m_s * leg.along_x + y_m_s * leg.along_y) * car.direction < -WRONG_WAY_M_S:
            return math.inf
    return towards_m_s


@kernel
def _hit_car(race: Race, first: int, second: int, is_wedged: bool) -> bool:
    a, b = race.cars[first], race.cars[second]
    a_chassis, b_chassis = race.chassis[first], race.chassis[second]
    reach_m = _reach_m(a, a_chassis.length, a_chassis.width)
    reach_m += _reach_m(b, b_chassis.length, b_chassis.width)
    if abs(a.x - b.x) > reach_m or abs(a.y - b.y) > reach_m:
        return False
    a_box, a_was = _boxes(a, a_chassis.length, a_chassis.width)
    b_box, b_was = _boxes(b, b_chassis.length, b_chassis.width)
    depth_m, x, y = way_out(a_box, a_was, b_box, b_was)
    if depth_m == 0:
        return False
    a.flags |= HIT_CAR
    b.flags |= HIT_CAR
    if is_wedged:
        _put_back(a)
        _put_back(b)
        return True

    a_share = b_chassis.m / (a_chassis.m + b_chassis.m)
    b_share = 1 - a_share
    depth_m += 2 * SLACK_M
    a.x, a.y = a.x + x * depth_m * a_share, a.y + y * depth_m * a_share
    b.x, b.y = b.x - x * depth_m * b_share, b.y - y * depth_m * b_share
    (a_x, a_y), (b_x, b_y) = _velocity(a), _velocity(b)
    a_towards_m_s, b_towards_m_s = -(a_x * x + a_y * y), b_x * x + b_y * y
    closing_m_s = a_towards_m_s + b_towards_m_s
    if closing_m_s > RAMMING_M_S:
        a_blame = _blame(race, a, a_x, a_y, a_towards_m_s)
        b_blame = _blame(race, b, b_x, b_y, b_towards_m_s)
        a.flags |= AT_FAULT * (a_blame >= b_blame)
        b.flags |= AT_FAULT * (b_blame >= a_blame)
    if closing_m_s > 0:
        _set_velocity(a, a_x + x * closing_m_s * a_share, a_y + y * closing_m_s * a_share)
        _set_velocity(b, b_x - x * closing_m_s * b_share, b_y - y * closing_m_s * b_share)
    return True


@kernel
def part(race: Race) -> None:
    """Undo every overlap that this tick's driving made, and flag the cars that it involved."""
    count = len(race.cars)
    # Putting a car back can send only another back too, so this many more rounds settle them all.
    for attempt in range(PARTINGS + count):
        is_wedged, touched = attempt >= PARTINGS, False
        for first in range(count):
            car = race.cars[first]
            touched |= _hit_walls(walls_round(race, car), car, race.chassis[first], is_wedged)
        for first in range(count):
            for second in range(first + 1, count):
                if race.active[first] and can_meet(race, first, second):
                    touched |= _hit_car(race, first, second, is_wedged)
        if not touched:
            return
