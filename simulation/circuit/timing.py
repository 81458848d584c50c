"""Progress along the track, and retirements."""

import math

from simulation.circuit.chassis import WRECKING_DAMAGE
from simulation.circuit.gates import between, locate
from simulation.circuit.state import (
    FINISHED,
    OFF_ROAD,
    OUT_OF_FUEL,
    RACING,
    STALLED,
    TICK_S,
    WRECKED,
    Race,
)
from simulation.kernel import kernel
from simulation.portable_math import wrap_angle
from simulation.records import Record
from simulation.timing.laps import credit, retire, wrap_distance

LOOP_SPACING_M = 50.0
STALL_S = 60.0


@kernel
def place_on_track(race: Race, car: Record) -> None:
    car.cell, car.fraction, car.offset_m = locate(race.gates, car.cell, car.x, car.y)
    gate, following = race.gates[car.cell], race.gates[car.cell + 1]
    car.half_width_m = between(gate.half_width_m, following.half_width_m, car.fraction)
    car.from_line_m = between(gate.distance_m, following.distance_m, car.fraction)
    heading = between(gate.heading, following.heading, car.fraction)
    car.track_angle = wrap_angle(heading - car.heading)


@kernel
def track_progress(race: Race, index: int) -> None:
    """Follow a car through the tick that has just been simulated."""
    session, car = race.session[0], race.cars[index]
    was_from_line_m = car.from_line_m
    place_on_track(race, car)
    if car.state != RACING:
        return

    gained_m = wrap_distance(car.from_line_m - was_from_line_m, session.length_m)
    if abs(car.offset_m) > car.half_width_m:
        car.flags |= OFF_ROAD
        # Across the inside of a bend the centreline passes faster than the ground does.
        gained_m = min(gained_m, math.sqrt(car.vx * car.vx + car.vy * car.vy) * TICK_S)
    credit(race, index, gained_m, TICK_S)
    if car.state == FINISHED:
        return
    if session.damage and car.damage > WRECKING_DAMAGE:
        retire(race, index, WRECKED)
    elif car.fuel_l <= 0:
        retire(race, index, OUT_OF_FUEL)
    elif session.laps and session.tick * TICK_S - car.timing_loop_s > STALL_S:
        retire(race, index, STALLED)
