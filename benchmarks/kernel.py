"""The bare kernel: physics and every sensor, driven from a compiled loop."""

import time

import numba
import numpy as np

from simulation.actions import control_table, round_actions
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.race import step
from simulation.circuit.rules import Rules, Setup
from simulation.circuit.state import ACCEL, BRAKE, CONTROLS, STEER
from simulation.circuit.venues import track_of
from simulation.circuit.world import new_race
from simulation.portable_math import clamp


@numba.njit
def _drive(race, table):
    wanted = np.full((len(race.cars), len(table)), np.nan)
    rounded = np.zeros(wanted.shape, np.int16)
    clamped = np.zeros(wanted.shape, np.int64)
    going = True
    while going:
        for index in range(len(race.cars)):
            obs = race.observations[index]
            lacking = 50 + 0.7 * max(obs.track[9], 0.0) - obs.speedX
            wanted[index, STEER] = clamp(3 * obs.angle - 0.8 * obs.trackPos, -1.0, 1.0)
            wanted[index, ACCEL] = clamp(lacking / 10, 0.0, 0.6)
            wanted[index, BRAKE] = clamp(-lacking / 20, 0.0, 0.5)
        round_actions(wanted, table, rounded, clamped)
        going = step(race, rounded)


def car_ticks_per_second(venue, cars=1, ticks=150_000):
    track = track_of(DISCIPLINE.load_venue(venue))
    table = control_table(CONTROLS)
    _drive(new_race(track, Rules(ticks=10), 0, [Setup()] * cars), table)
    rules = Rules(ticks=ticks // cars, fuel=False, damage=False)
    race = new_race(track, rules, 0, [Setup()] * cars)
    started = time.perf_counter()
    _drive(race, table)
    seconds = time.perf_counter() - started
    # A car in the grass casts no rays, which would flatter the figure.
    if np.median(race.cars["raced_m"]) < 15 * rules.ticks * 0.02:
        raise RuntimeError(f"The benchmark's driver did not get round {venue}.")
    return rules.ticks * cars / seconds
