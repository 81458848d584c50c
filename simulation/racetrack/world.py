"""Sets a race up on a track, and presents it to the match loop."""

import numpy as np

from simulation.racetrack import race as kernels
from simulation.racetrack import state
from simulation.racetrack.rules import Rules
from simulation.racetrack.state import Race
from simulation.racetrack.track import Track
from simulation.seeds import derive_seed


def new_race(track: Track, rules: Rules, seed: int, cars: int) -> Race:
    session = np.zeros(1, state.SESSION)
    session["seed"] = derive_seed(seed, "draws", bits=64)
    session["episodes"], session["move_limit"] = rules.episodes, rules.ticks
    session["failure"], session["restart"] = rules.failure, rules.crash == "restart"
    race = Race(
        cells=track.cells,
        starts=track.starts,
        distances=track.distances,
        session=session,
        cars=np.zeros(cars, state.CAR),
        observations=np.zeros(cars, state.OBSERVATION),
        active=np.ones(cars, np.bool_),
    )
    kernels.start(race)
    return race
