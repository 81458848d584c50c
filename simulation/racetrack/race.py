"""One tick of a race: every car moves once, on the same draw, and none touches another."""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.portable_random import next_bits, uniform
from simulation.racetrack.moves import CRASHES, FINISHES, move
from simulation.racetrack.state import (
    AX,
    AY,
    FAILED,
    FINISHED,
    GAVE_UP,
    OUT_OF_MOVES,
    RACING,
    Race,
)
from simulation.records import Record

HOPELESS_LEAD = 5  # of unfinished episodes over finished ones, at which a car is taken out


@kernel
def _goes_on(car: Record) -> bool:
    return car.state != FAILED and car.state != GAVE_UP


@kernel
def _sense(race: Race, index: int) -> None:
    car, seen = race.cars[index], race.observations[index]
    seen.x, seen.y, seen.vx, seen.vy = car.x, car.y, car.vx, car.vy
    race.active[index] = car.state == RACING


@kernel
def start(race: Race) -> None:
    """Begin `session.episode`. Its start cell and draws depend on it and the seed alone, and
    successive episodes take the start cells in turn."""
    session = race.session[0]
    session.draws[0] = session.seed
    first = np.int64(next_bits(session.draws) >> np.uint64(32))
    session.start = (first + session.episode) % len(race.starts)
    session.draws[0] = next_bits(session.draws) + np.uint64(session.episode)
    session.draws[0] = next_bits(session.draws)
    for index in range(len(race.cars)):
        car = race.cars[index]
        if _goes_on(car):
            car.x, car.y = race.starts[session.start, 0], race.starts[session.start, 1]
            car.vx, car.vy, car.moves, car.state = 0, 0, 0, RACING
        _sense(race, index)


@kernel
def _drive(race: Race, car: Record, fails: bool) -> None:
    session = race.session[0]
    car.failed = fails and (car.ax != 0 or car.ay != 0)
    ax, ay = (0, 0) if fails else (car.ax, car.ay)
    event, car.x, car.y, car.vx, car.vy, hit_x, hit_y = move(
        race.cells, car.x, car.y, car.vx, car.vy, ax, ay
    )
    car.moves += 1
    if event == CRASHES:
        car.crashed, car.hit_x, car.hit_y = 1, hit_x, hit_y
        car.crashes += 1
        if session.restart:
            car.x, car.y = race.starts[session.start, 0], race.starts[session.start, 1]
    if event == FINISHES:
        car.state = FINISHED
        car.finishes += 1
        car.finishing_moves += car.moves
    elif car.moves >= session.move_limit:
        unfinished = session.episode + 1 - car.finishes
        car.state = GAVE_UP if unfinished - car.finishes >= HOPELESS_LEAD else OUT_OF_MOVES


@kernel
def step(race: Race, actions: NDArray[np.int16]) -> bool:
    """Play a row of actions per car. False at the end of the match.

    When nobody is racing, the tick puts the cars on the start of the next episode instead.
    """
    session = race.session[0]
    fails = uniform(session.draws) < session.failure
    has_moved = is_racing = goes_on = False
    for index in range(len(race.cars)):
        car = race.cars[index]
        car.ax, car.ay, car.failed, car.crashed = 0, 0, 0, 0
        if car.state == RACING:
            car.ax, car.ay = actions[index, AX], actions[index, AY]
            _drive(race, car, fails)
            _sense(race, index)
            has_moved = True
        is_racing |= car.state == RACING
        goes_on |= _goes_on(car)
    has_more = goes_on and session.episode + 1 < session.episodes
    if has_more and not has_moved:
        session.episode += 1
        start(race)
    return is_racing or has_more


@kernel
def _episodes_ended(race: Race, car: Record) -> int:
    """A car that is out for good has lost all the rest."""
    session = race.session[0]
    return session.episode + (car.state != RACING) if _goes_on(car) else session.episodes


@kernel
def _standing(race: Race, car: Record) -> tuple[int, int, int, int]:
    """Lower is better: episodes lost, moves in the others, a failure, the way left to go."""
    lost = _episodes_ended(race, car) - car.finishes
    moves = car.finishing_moves + car.moves * (car.state == RACING)
    return lost, moves, int(car.state == FAILED), race.distances[car.y, car.x]


@kernel
def rank(race: Race) -> None:
    for index in range(len(race.cars)):
        car = race.cars[index]
        own, car.position = _standing(race, car), 1
        for other in range(len(race.cars)):
            car.position += _standing(race, race.cars[other]) < own


@kernel
def draw(race: Race, frame: NDArray[np.int32]) -> None:
    rank(race)
    for index in range(len(race.cars)):
        car = race.cars[index]
        ended = _episodes_ended(race, car)
        values = (  # in the order of CHANNELS
            car.x,
            car.y,
            car.vx,
            car.vy,
            car.ax,
            car.ay,
            car.failed,
            car.crashed,
            car.hit_x,
            car.hit_y,
            car.state,
            car.moves,
            race.session[0].episode,
            car.position,
            car.crashes,
            ended,
            car.finishing_moves + (ended - car.finishes) * race.session[0].move_limit,
        )
        for channel in range(len(values)):
            frame[index, channel] = values[channel]


@kernel
def step_and_draw(
    pinned: tuple[Race], actions: NDArray[np.int16], frame: NDArray[np.int32]
) -> bool:
    race = pinned[0]
    going = step(race, actions)
    draw(race, frame)
    return going
