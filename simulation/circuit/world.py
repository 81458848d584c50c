"""Sets a race up on a track, and presents it to the match loop."""

import math
import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.circuit import race as kernels
from simulation.circuit import state
from simulation.circuit.chassis import FULL_TANK_L
from simulation.circuit.engine import IDLE_RAD_S
from simulation.circuit.grid import put_on_grid
from simulation.circuit.presets import PRESETS, Preset
from simulation.circuit.rays import SCRATCH_ROWS
from simulation.circuit.rules import Rules, Setup
from simulation.circuit.state import COUNTDOWN_S, COUNTDOWN_TICKS, TICK_S, Race
from simulation.circuit.timing import LOOP_SPACING_M
from simulation.circuit.track import Track
from simulation.pinning import world_step
from simulation.portable_math import sin_cos
from simulation.rules import MAX_TICKS
from simulation.seeds import derive_seed
from simulation.timing.outcomes import race_outcomes, retire_failed
from simulation.world import Outcome

# A race allows this long for each lap, as the SCR server does.
LAP_ALLOWANCE_S, SLOWEST_PACE_M_S = 84.5, 10.0
_FASTEST_PACE_M_S = 150.0


def new_race(track: Track, rules: Rules, seed: int, setups: Sequence[Setup]) -> Race:
    session = np.zeros(1, state.SESSION)
    lap_allowance_s = LAP_ALLOWANCE_S + track.length_m / SLOWEST_PACE_M_S
    tick_limit = rules.ticks or min(
        math.ceil((rules.laps or 0) * lap_allowance_s / TICK_S), MAX_TICKS
    )
    session["tick_limit"], session["laps"] = tick_limit, rules.laps or 0
    session["noise"], session["damage"], session["fuel"] = rules.noise, rules.damage, rules.fuel
    session["length_m"], session["winner_s"] = track.length_m, math.inf
    session["countdown"] = COUNTDOWN_TICKS if rules.countdown else 0
    preset = PRESETS[rules.preset]
    session["range_m"], session["steer_lock_rad"] = preset.range_m, preset.steer_lock_rad
    session["loop_spacing_m"], session["leading_loop"] = LOOP_SPACING_M, -1 if rules.laps else 0

    cars = np.zeros(len(setups), state.CAR)
    for slot, setup in enumerate(setups):
        car = cars[slot]
        jitter = random.Random(derive_seed(seed, "grid", slot, bits=64)) if rules.jitter else None
        put_on_grid(car, track, slot, jitter)
        car["standing"] = -car["grid_m"] if rules.laps else 0
        car["timing_loop"] = math.floor(car["standing"] / LOOP_SPACING_M)
        car["fuel_l"], car["engine_rad_s"] = FULL_TANK_L, IDLE_RAD_S
        car["lap_start_s"] = COUNTDOWN_S if rules.countdown else 0
        car["focus_deg"], car["focus_tick"] = state.NO_FOCUS, session["countdown"][0]
        car["noise"] = derive_seed(seed, "noise", slot, bits=64)
        car["rays"] = [sin_cos(-math.radians(angle))[::-1] for angle in setup.angles]

    most_laps = rules.laps or int(tick_limit * TICK_S * _FASTEST_PACE_M_S / track.length_m) + 1
    race = Race(
        gates=track.gates,
        edges=track.edges,
        surfaces=track.surfaces,
        session=session,
        cars=cars,
        lap_times_s=np.zeros((len(cars), most_laps)),
        observations=np.zeros(len(cars), state.OBSERVATION),
        active=np.ones(len(cars), np.bool_),
        scratch=np.zeros((SCRATCH_ROWS, state.RANGE_FINDERS)),
    )
    kernels.start(race)
    return race


class CircuitWorld:
    episode = 0

    def __init__(self, race: Race, preset: Preset = PRESETS["scr"]) -> None:
        self.race = race
        self.active = race.active
        self.frame_rows = len(race.cars)
        self.observations: NDArray[Any] = race.observations.view(np.float64).reshape(
            len(race.cars), -1
        )
        self.step = world_step(kernels.step_and_draw, race)
        if preset.selection is not None:
            self._show_only(preset.selection)

    def _show_only(self, selection: NDArray[np.intp]) -> None:
        standard, step = self.observations, self.step
        self.observations = standard.take(selection, axis=1)

        def step_and_select(actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
            going = step(actions, frame)
            standard.take(selection, axis=1, out=self.observations, mode="clip")
            return going

        self.step = step_and_select

    def draw(self, frame: NDArray[np.int32]) -> None:
        kernels.draw(self.race, frame)

    def state_bytes(self) -> bytes:
        return self.race.cars.tobytes()

    def retire(self, seat: int) -> None:
        retire_failed(self.race, seat)

    def outcomes(self) -> list[Outcome]:
        return race_outcomes(self.race, state.RETIREMENTS)
