"""Turns distance gained into laps, gaps and positions."""

import math

from simulation.kernel import kernel
from simulation.records import Record
from simulation.timing.state import FINISHED, FINISHERS_STANDING, TIMING_LOOPS, Timed


@kernel
def wrap_distance(distance_m: float, length_m: float) -> float:
    """The shorter way round the lap."""
    if abs(distance_m) > length_m / 2:
        return distance_m - math.copysign(length_m, distance_m)
    return distance_m


@kernel
def retire(race: Timed, index: int, state: int) -> None:
    race.cars[index].state = state
    race.active[index] = False


@kernel
def _ranked_m(session: Record, car: Record) -> float:
    """A race is to the line. A timed run is for distance, wherever on the grid it began."""
    return car.raced_m - car.grid_m if session.laps else car.raced_m


@kernel
def credit(race: Timed, index: int, gained_m: float, tick_s: float) -> None:
    """Give a racing car the distance that it gained in the tick just simulated."""
    session, car = race.session[0], race.cars[index]
    car.raced_m += gained_m
    now_s = session.tick * tick_s

    past_lap_m = car.raced_m - car.grid_m - (car.laps + 1) * session.length_m
    if past_lap_m >= 0 and gained_m > 0:
        _complete_lap(race, index, now_s - tick_s * past_lap_m / gained_m)
        if car.state == FINISHED:
            car.raced_m -= past_lap_m
            return
    car.standing = _ranked_m(session, car)
    loop = math.floor(car.standing / session.loop_spacing_m)
    if loop > car.timing_loop and gained_m > 0:
        past_loop_m = car.standing - loop * session.loop_spacing_m
        _pass_loop(session, car, loop, now_s - tick_s * min(past_loop_m / gained_m, 1.0))
    elif 0 < session.leading_loop - car.timing_loop < TIMING_LOOPS:
        # A car that has stopped passes no loop, but its gap must grow.
        overdue_s = now_s - session.loop_times_s[(car.timing_loop + 1) % TIMING_LOOPS]
        if overdue_s > car.gap_s + 1:
            car.gap_s = overdue_s


@kernel
def _complete_lap(race: Timed, index: int, crossed_s: float) -> None:
    session, car = race.session[0], race.cars[index]
    car.last_lap_s = crossed_s - car.lap_start_s
    car.best_lap_s = min(car.best_lap_s, car.last_lap_s) if car.laps else car.last_lap_s
    car.lap_start_s = crossed_s
    if car.laps < race.lap_times_s.shape[1]:
        race.lap_times_s[index, car.laps] = car.last_lap_s
    car.laps += 1
    if car.laps == session.laps:
        retire(race, index, FINISHED)
        car.standing = FINISHERS_STANDING - crossed_s
        session.winner_s = min(session.winner_s, crossed_s)
        car.gap_s = crossed_s - session.winner_s


@kernel
def _pass_loop(session: Record, car: Record, loop: int, passed_s: float) -> None:
    car.timing_loop, car.timing_loop_s = loop, passed_s
    if loop > session.leading_loop:
        session.leading_loop = loop
        session.loop_times_s[loop % TIMING_LOOPS] = passed_s
    if session.leading_loop - loop < TIMING_LOOPS:
        car.gap_s = max(passed_s - session.loop_times_s[loop % TIMING_LOOPS], 0.0)


@kernel
def rank(race: Timed) -> None:
    """Level cars go in grid order, but one that is still running goes before one that is not."""
    cars = race.cars
    for index in range(len(cars)):
        cars[index].position = 1
        for earlier_index in range(index):
            car, earlier = cars[index], cars[earlier_index]
            if car.standing == earlier.standing:
                ahead = car.state <= FINISHED < earlier.state
            else:
                ahead = car.standing > earlier.standing
            earlier.position += ahead
            car.position += not ahead


@kernel
def laps_down(race: Timed, car: Record) -> int:
    session = race.session[0]
    behind_m = session.leading_loop * session.loop_spacing_m - _ranked_m(session, car)
    return int(max(behind_m, 0.0) / session.length_m) if car.position > 1 else 0
