"""One tick of a race: the only physics, for matches, replays and training alike."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.f1tenth.contact import can_meet, halt, part, remember_pose, walls_round
from simulation.f1tenth.dynamics import drive
from simulation.f1tenth.lidar.scan import scan
from simulation.f1tenth.progress import find, gained_m
from simulation.f1tenth.state import (
    AT_FAULT,
    CHANNELS,
    CRASHED,
    HIT_CAR,
    HIT_WALL,
    RAMMED,
    SPEED,
    SPEED_STEPS,
    STALLED,
    STEER,
    STEER_STEPS,
    Race,
)
from simulation.kernel import kernel
from simulation.portable_math import TAU, nearest, sin_cos
from simulation.timing.laps import credit, laps_down, rank, retire
from simulation.timing.state import BRAKING, CONTACT, RACING

STALL_S = 10.0  # in a race, without reaching the next timing loop
SHOVED_S = 1.5  # for so long after another car has hit it, a wall is not a car's own fault
SAME_COLLISION_S = 0.25
BRAKING_M_S = 0.2  # it wants to be this much slower
_CHANNEL_STEPS = tuple(float(channel.steps_per_unit) for channel in CHANNELS)


@kernel
def _sense(race: Race) -> None:
    """Take the readings of the cars that drove this tick, even of one that it put out."""
    session, bodies = race.session[0], race.bodies
    for index in range(len(race.cars)):
        car, seen = race.cars[index], race.observations[index]
        if car.drove:
            for row in range(len(bodies)):
                other, chassis = race.cars[row], race.chassis[row]
                bodies[row, 0], bodies[row, 1], bodies[row, 2] = other.x, other.y, other.heading
                bodies[row, 3] = chassis.length if can_meet(race, index, row) else 0.0
                bodies[row, 4] = chassis.width
            ahead_m, noise_m = session.lidar_ahead_m, session.noise_m
            scan(walls_round(race, car), bodies, index, ahead_m, noise_m, car.noise, seen.scan)
            seen.speed, seen.yaw_rate = car.speed_m_s, car.yaw_rate
            seen.pose[0], seen.pose[1] = car.x, car.y
            seen.pose[2] = car.heading - TAU * math.floor(car.heading / TAU)


@kernel
def start(race: Race) -> None:
    """Begin, or begin again, with the cars at rest on `race.grid`. The noise carries on."""
    session = race.session[0]
    session.tick, session.winner_s = 0, math.inf
    session.leading_loop = -1 if session.laps else 0
    session.loop_times_s[:] = 0.0
    for index in range(len(race.cars)):
        car, slot = race.cars[index], race.grid[index]
        noise = car.noise[0]
        race.cars[index : index + 1].view(np.uint8)[:] = 0
        car.noise[0] = noise
        car.x, car.y, car.heading, car.grid_m = slot[0], slot[1], slot[2], slot[3]
        car.sin, car.cos = sin_cos(car.heading)
        car.touched_s = car.shoved_s = -math.inf
        car.standing = -car.grid_m if session.laps else 0.0
        car.timing_loop = math.floor(car.standing / session.loop_spacing_m)
        race.active[index] = car.drove = True
        if len(race.legs):
            find(race.legs, car)
    rank(race)
    _sense(race)


@kernel
def _judge_contact(race: Race, index: int) -> None:
    session, car = race.session[0], race.cars[index]
    now_s = session.tick * session.tick_s
    car.flags |= CONTACT
    car.damage += now_s - car.touched_s > SAME_COLLISION_S
    car.touched_s = now_s
    was_shoved = car.flags & HIT_CAR != 0 or now_s - car.shoved_s < SHOVED_S
    if was_shoved:
        car.shoved_s = now_s
    if session.crash_retires and (car.flags & AT_FAULT or not was_shoved):
        retire(race, index, RAMMED if car.flags & AT_FAULT else CRASHED)
        halt(car)


@kernel
def _referee(race: Race, index: int) -> None:
    session, car = race.session[0], race.cars[index]
    if len(race.legs):
        credit(race, index, gained_m(race, car), session.tick_s)
    if car.state == RACING and car.flags & (HIT_WALL | HIT_CAR):
        _judge_contact(race, index)
    is_overdue = session.tick * session.tick_s - car.timing_loop_s > STALL_S
    if car.state == RACING and session.laps and is_overdue:
        retire(race, index, STALLED)


@kernel
def advance(race: Race) -> bool:
    """Play what the cars want, and take the next readings. False at the end."""
    session, cars = race.session[0], race.cars
    for index in range(len(cars)):
        car = cars[index]
        car.drove = race.active[index]
        if not car.drove:
            car.wanted_m_s = car.wanted_rad = 0.0
        car.flags = BRAKING if car.wanted_m_s < car.speed_m_s - BRAKING_M_S else 0
        remember_pose(car)
        drive(session, car, race.chassis[index])
    part(race)

    session.tick += 1
    running = False
    for index in range(len(cars)):
        if race.active[index]:
            _referee(race, index)
        running |= race.active[index]
    rank(race)
    _sense(race)
    return running and session.tick < session.tick_limit


@kernel
def step(race: Race, actions: NDArray[np.int16]) -> bool:
    """Advance by a row of rounded actions per car."""
    for index in range(len(race.cars)):
        race.cars[index].wanted_m_s = actions[index, SPEED] / SPEED_STEPS
        race.cars[index].wanted_rad = actions[index, STEER] / STEER_STEPS
    return advance(race)


@kernel
def draw(race: Race, frame: NDArray[np.int32]) -> None:
    for index in range(len(race.cars)):
        car = race.cars[index]
        values = (  # in the order of CHANNELS
            car.x,
            car.y,
            car.heading,
            car.raced_m - car.grid_m,
            car.speed_m_s,
            car.steer_rad,
            float(car.position),
            float(car.laps),
            car.gap_s if car.position > 1 else 0.0,
            float(laps_down(race, car)),
            car.last_lap_s,
            car.best_lap_s,
            float(car.damage),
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
