"""One tick of a race: the only physics, for matches, replays and training alike."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.chassis import STEPS_PER_TICK, forward_m_s, roll, settle, turn_wheels
from simulation.circuit.collisions import DIAGONAL_M, could_reach_barrier, hit_barriers, hit_cars
from simulation.circuit.engine import select_gear
from simulation.circuit.sensors import KM_H_PER_M_S, sense
from simulation.circuit.state import (
    ACCEL,
    BRAKE,
    BRAKING,
    CHANNELS,
    CLUTCH,
    CLUTCH_STEPS,
    FINISHED,
    FOCUS,
    GEAR,
    PEDAL_STEPS,
    RACING,
    STEER,
    STEER_STEPS,
    TICK_S,
    Race,
)
from simulation.circuit.timing import place_on_track, track_progress
from simulation.kernel import kernel
from simulation.portable_math import exp_of_minus, nearest
from simulation.records import Record
from simulation.timing.laps import laps_down, rank, wrap_distance

PARKING_BRAKE = 0.4  # for a car that has finished or retired
# Cars further apart than this along the track are on a bridge and beneath it, or across a fence.
SAME_STRETCH_M = 100.0
TOUCHING_REACH_M = DIAGONAL_M + 2 * 100 * TICK_S  # two cars head on, faster than either can go
SLIPSTREAM_FROM_M_S = 10.0
SLIPSTREAM_CONE_TAN = 0.17632698070846498  # 10 degrees
SLIPSTREAM_ALIGNED_COS = 0.9902680687415704  # 8 degrees
_CHANNEL_STEPS = tuple(float(channel.steps_per_unit) for channel in CHANNELS)


@kernel
def _take_action(session: Record, car: Record, actions: NDArray[np.int16], index: int) -> None:
    if car.state == RACING:
        car.accel = actions[index, ACCEL] / PEDAL_STEPS
        car.brake = actions[index, BRAKE] / PEDAL_STEPS
        car.clutch = actions[index, CLUTCH] / CLUTCH_STEPS
        car.focus_deg = actions[index, FOCUS]
        if session.tick >= session.countdown:
            select_gear(car, int(actions[index, GEAR]), forward_m_s(car))
        turn_wheels(car, actions[index, STEER] / STEER_STEPS * session.steer_lock_rad)
    else:
        car.accel, car.brake, car.clutch = 0.0, PARKING_BRAKE, 1.0
        turn_wheels(car, 0.0)
    car.flags = BRAKING if car.brake > 0.05 else 0


@kernel
def _shelter(follower: Record, leader: Record, dx: float, dy: float) -> None:
    """Cut the follower's drag if the leader, at (dx, dy) from it, makes it a slipstream."""
    behind_m = dx * leader.cos + dy * leader.sin
    if abs(dy * leader.cos - dx * leader.sin) < behind_m * SLIPSTREAM_CONE_TAN:
        speed_m_s = forward_m_s(leader)
        if speed_m_s > SLIPSTREAM_FROM_M_S:
            share = 1 - exp_of_minus(2 * behind_m / (0.64 * speed_m_s))
            follower.body_drag_share = min(follower.body_drag_share, share * share)


@kernel
def _survey_traffic(race: Race) -> bool:
    """Find the slipstreams, and the pairs that could touch this tick. False if there are none."""
    cars, length_m = race.cars, race.session[0].length_m
    for index in range(len(cars)):
        cars[index].body_drag_share = 1.0
        cars[index].neighbours = 0
    crowded = False
    for first in range(len(cars)):
        if not race.active[first]:
            continue
        for second in range(first + 1, len(cars)):
            a, b = cars[first], cars[second]
            along_m = wrap_distance(b.from_line_m - a.from_line_m, length_m)
            if abs(along_m) > SAME_STRETCH_M or not race.active[second]:
                continue
            dx, dy = b.x - a.x, b.y - a.y
            if dx * dx + dy * dy < TOUCHING_REACH_M * TOUCHING_REACH_M:
                a.neighbours |= 1 << second
                crowded = True
            if a.cos * b.cos + a.sin * b.sin > SLIPSTREAM_ALIGNED_COS:
                if dx * a.cos + dy * a.sin > 0:
                    _shelter(a, b, dx, dy)
                else:
                    _shelter(b, a, -dx, -dy)
    return crowded


@kernel
def _sense_all(race: Race) -> None:
    rank(race)
    for index in range(len(race.cars)):
        if race.cars[index].state <= FINISHED:  # a finisher may be told its last lap's time
            sense(race, index)


@kernel
def start(race: Race) -> None:
    """Take the first readings, with the cars on the grid."""
    for index in range(len(race.cars)):
        place_on_track(race, race.cars[index])
    _sense_all(race)


@kernel
def step(race: Race, actions: NDArray[np.int16]) -> bool:
    """Play a row of rounded actions per car, and take the next readings. False at the end."""
    session, cars = race.session[0], race.cars
    crowded = _survey_traffic(race)
    for index in range(len(cars)):
        car = cars[index]
        _take_action(session, car, actions, index)
        settle(car, race.gates, race.surfaces, session.damage != 0)
        car.near_barrier = could_reach_barrier(car, race.gates)

    for _ in range(STEPS_PER_TICK):
        for index in range(len(cars)):
            roll(cars[index], session.fuel != 0)
        if crowded:
            for first in range(len(cars)):
                second = first + 1
                while cars[first].neighbours >> second:
                    if cars[first].neighbours >> second & 1:
                        hit_cars(cars[first], cars[second])
                    second += 1
        for index in range(len(cars)):
            if cars[index].near_barrier:
                hit_barriers(cars[index], race.gates, race.surfaces)

    session.tick += 1
    running = False
    for index in range(len(cars)):
        track_progress(race, index)
        running |= race.active[index]
    _sense_all(race)
    return running and session.tick < session.tick_limit


@kernel
def draw(race: Race, frame: NDArray[np.int32]) -> None:
    for index in range(len(race.cars)):
        car = race.cars[index]
        values = (  # in the order of CHANNELS
            car.x,
            car.y,
            car.heading,
            car.raced_m,
            math.sqrt(car.vx * car.vx + car.vy * car.vy) * KM_H_PER_M_S,
            float(car.position),
            float(car.laps),
            car.gap_s if car.position > 1 else 0.0,
            float(laps_down(race, car)),
            car.last_lap_s,
            car.best_lap_s,
            car.damage,
            float(car.state),
            float(car.flags),
        )
        for channel in range(len(values)):
            frame[index, channel] = nearest(values[channel] * _CHANNEL_STEPS[channel])


@kernel
def step_and_draw(
    pinned: tuple[Race], actions: NDArray[np.int16], frame: NDArray[np.int32]
) -> bool:
    race = pinned[0]
    going = step(race, actions)
    draw(race, frame)
    return going
