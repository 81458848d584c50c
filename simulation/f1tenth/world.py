"""Sets a race up on a map, and presents it to the match loop."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulation.f1tenth import race as kernels
from simulation.f1tenth import state
from simulation.f1tenth.course import course_of
from simulation.f1tenth.grid import starting_grid
from simulation.f1tenth.lidar.beams import NOISE_M
from simulation.f1tenth.maps.model import Map
from simulation.f1tenth.rules import Rules
from simulation.f1tenth.state import PARAMS, TICK_S, Race
from simulation.pinning import world_step
from simulation.rules import MAX_TICKS
from simulation.seeds import derive_seed
from simulation.timing.outcomes import race_outcomes, retire_failed
from simulation.world import Outcome

LAP_ALLOWANCE_S, SLOWEST_PACE_M_S = 10.0, 0.5  # a race allows this long for each lap
LOOP_SPACING_M = 1.0
_FASTEST_PACE_M_S = 2 * PARAMS["v_max"]  # along the centreline, which bends let a car cut


def new_race(
    map_: Map, rules: Rules, seed: int, count: int, poses: ArrayLike | None = None
) -> Race:
    """With `poses`, rows of x, y and yaw, each car's laps begin and end where it starts, and the
    map needs no loop."""
    grid = np.zeros((count, 4))
    if poses is None:
        map_.require_loop()
        grid[:] = starting_grid(map_, count)
    else:
        grid[:, :3] = poses
    length_m = map_.length_m if map_.has_loop else math.inf
    allowance_s = (rules.laps or 1) * (LAP_ALLOWANCE_S + length_m / SLOWEST_PACE_M_S)
    tick_limit = rules.ticks or math.ceil(min(allowance_s / TICK_S, MAX_TICKS))

    sessions = np.zeros(1, state.SESSION)
    session = sessions[0]
    session["tick_s"], session["tick_limit"] = TICK_S, tick_limit
    session["laps"], session["length_m"] = rules.laps or 0, length_m
    session["loop_spacing_m"] = LOOP_SPACING_M
    session["grip_limit"], session["crash_retires"] = rules.grip_limit, rules.crash == "retire"
    session["noise_m"] = NOISE_M if rules.noise else 0.0

    most_laps = rules.laps or int(tick_limit * TICK_S * _FASTEST_PACE_M_S / length_m) + 1
    race = Race(
        *course_of(map_),
        grid=grid,
        session=sessions,
        chassis=np.array([tuple(PARAMS.values())] * count, state.CHASSIS),
        cars=np.zeros(count, state.CAR),
        lap_times_s=np.zeros((count, most_laps)),
        observations=np.zeros(count, state.OBSERVATION),
        active=np.ones(count, np.bool_),
        bodies=np.zeros((count, 5)),
    )
    seed_noise(race, seed)
    kernels.start(race)
    return race


def seed_noise(race: Race, seed: int) -> None:
    seeds = [derive_seed(seed, "noise", seat, bits=64) for seat in range(len(race.cars))]
    race.cars["noise"][:, 0] = np.array(seeds, np.uint64)


class F1tenthWorld:
    episode = 0

    def __init__(self, race: Race, rules: Rules) -> None:
        self.race = race
        self.active = race.active
        self.frame_rows = count = len(race.cars)
        width = sum(math.prod(sensor.shape) for sensor in state.sensors(pose=rules.pose))
        self.observations = race.observations.view(np.float64).reshape(count, -1)[:, :width]
        self.step = world_step(kernels.step_and_draw, race)

    def draw(self, frame: NDArray[np.int32]) -> None:
        kernels.draw(self.race, frame)

    def retire(self, seat: int) -> None:
        retire_failed(self.race, seat)

    def state_bytes(self) -> bytes:
        return self.race.cars.tobytes()

    def outcomes(self) -> list[Outcome]:
        return race_outcomes(self.race, state.RETIREMENTS)
