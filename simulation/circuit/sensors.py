"""Fills a car's observation with the SCR sensors, in SCR's units and signs."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.chassis import forward_m_s, leftward_m_s, squat
from simulation.circuit.rays import DIRECTION_X, DIRECTION_Y, cast_rays
from simulation.circuit.state import (
    FOCUS_RAYS,
    NO_FOCUS,
    OPPONENT_SECTORS,
    RANGE_FINDERS,
    TICK_S,
    Race,
)
from simulation.kernel import kernel
from simulation.portable_math import sin_cos
from simulation.portable_random import normal
from simulation.records import Record

KM_H_PER_M_S = 3.6
RPM_PER_RAD_S = 10.0  # SCR's "rpm" is not quite revolutions per minute
RIDE_HEIGHT_M, FULL_SQUAT_M = 0.345, 0.055
FOCUS_REST_TICKS = 50
TRACK_NOISE, OPPONENT_NOISE, FOCUS_NOISE = 0.1, 0.02, 0.01
UNAVAILABLE = -1.0
# Of 10, 20 ... 80 degrees.
_SECTOR_TANGENTS = (
    0.17632698070846498,
    0.36397023426620234,
    0.5773502691896257,
    0.8390996311772799,
    1.19175359259421,
    1.7320508075688767,
    2.7474774194546216,
    5.671281819617707,
)


@kernel
def opponent_sector(ahead_m: float, left_m: float) -> int:
    """Sectors run clockwise from straight behind, so 17 and 18 meet at the nose."""
    steps = 0
    for tangent in _SECTOR_TANGENTS:
        steps += abs(left_m) >= abs(ahead_m) * tangent
    from_nose = steps if ahead_m >= 0 else 17 - steps
    return 17 - from_nose if left_m > 0 else 18 + from_nose


@kernel
def _add_noise(values: NDArray[np.float64], deviation: float, car: Record) -> None:
    for index in range(len(values)):
        values[index] *= 1 + deviation * normal(car.noise)


@kernel
def _sense_opponents(race: Race, index: int) -> None:
    car, opponents = race.cars[index], race.observations[index].opponents
    range_m = race.session[0].range_m
    for sector in range(OPPONENT_SECTORS):
        opponents[sector] = range_m
    for other_index in range(len(race.cars)):
        other = race.cars[other_index]
        dx, dy = other.x - car.x, other.y - car.y
        squared = dx * dx + dy * dy
        if squared < range_m * range_m and other_index != index and race.active[other_index]:
            sector = opponent_sector(dx * car.cos + dy * car.sin, dy * car.cos - dx * car.sin)
            opponents[sector] = min(opponents[sector], math.sqrt(squared))
    if race.session[0].noise:
        _add_noise(opponents, OPPONENT_NOISE, car)


@kernel
def _sense_edges(race: Race, car: Record, readings: NDArray[np.float64], deviation: float) -> None:
    cast_rays(race.edges, car.cell, car.x, car.y, race.scratch, readings)
    for ray in range(len(readings)):
        readings[ray] = min(readings[ray], race.session[0].range_m)
    if race.session[0].noise:
        _add_noise(readings, deviation, car)


@kernel
def _sense_track(race: Race, index: int) -> None:
    car, observation, scratch = race.cars[index], race.observations[index], race.scratch
    for ray in range(FOCUS_RAYS):
        observation.focus[ray] = UNAVAILABLE
    if abs(car.offset_m) > car.half_width_m:
        for ray in range(RANGE_FINDERS):
            observation.track[ray] = UNAVAILABLE
        return

    for ray in range(RANGE_FINDERS):
        ahead, left = car.rays[ray, 0], car.rays[ray, 1]
        scratch[DIRECTION_X, ray] = ahead * car.cos - left * car.sin
        scratch[DIRECTION_Y, ray] = ahead * car.sin + left * car.cos
    _sense_edges(race, car, observation.track, TRACK_NOISE)

    if race.session[0].tick >= car.focus_tick and car.focus_deg != NO_FOCUS:
        car.focus_tick = race.session[0].tick + FOCUS_REST_TICKS
        for ray in range(FOCUS_RAYS):
            right_deg = car.focus_deg + ray - FOCUS_RAYS // 2
            sin, cos = sin_cos(car.heading - right_deg * (math.pi / 180))
            scratch[DIRECTION_X, ray], scratch[DIRECTION_Y, ray] = cos, sin
        _sense_edges(race, car, observation.focus, FOCUS_NOISE)


@kernel
def _place_on_the_road(race: Race, car: Record) -> int:
    """A timed run is ranked by distance from each car's own slot, but a driver wants to know
    who is in front."""
    place = 1
    for index in range(len(race.cars)):
        other = race.cars[index]
        place += other.raced_m - other.grid_m > car.raced_m - car.grid_m
    return place


@kernel
def sense(race: Race, index: int) -> None:
    car, observation = race.cars[index], race.observations[index]
    observation.angle = car.track_angle
    observation.curLapTime = race.session[0].tick * TICK_S - car.lap_start_s
    if race.session[0].tick < race.session[0].countdown:
        observation.curLapTime -= TICK_S  # SCR's clock skips a tick at the start signal
    observation.damage = car.damage
    observation.distFromStart = car.from_line_m
    observation.distRaced = car.raced_m
    observation.fuel = car.fuel_l
    observation.gear = car.gear
    observation.lastLapTime = car.last_lap_s
    observation.racePos = car.position if race.session[0].laps else _place_on_the_road(race, car)
    observation.rpm = car.engine_rad_s * RPM_PER_RAD_S
    observation.speedX = forward_m_s(car) * KM_H_PER_M_S
    observation.speedY = leftward_m_s(car) * KM_H_PER_M_S
    observation.speedZ = 0.0
    observation.trackPos = car.offset_m / car.half_width_m
    observation.z = RIDE_HEIGHT_M - FULL_SQUAT_M * squat(car)
    for wheel in range(4):
        observation.wheelSpinVel[wheel] = car.spin_rad_s[wheel]
    _sense_opponents(race, index)
    _sense_track(race, index)
