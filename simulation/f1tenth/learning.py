"""F1TENTH as a task for learning: the reward is metres along the centreline."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from simulation.discipline import Json
from simulation.f1tenth import race as kernels
from simulation.f1tenth.chase import ChaseCamera
from simulation.f1tenth.lidar.beams import RANGE_M
from simulation.f1tenth.maps.model import map_of
from simulation.f1tenth.race import step
from simulation.f1tenth.rules import Rules
from simulation.f1tenth.state import PARAMS, RETIREMENTS, Race
from simulation.f1tenth.world import new_race, seed_noise
from simulation.kernel import kernel, without_dispatch
from simulation.learning.task import BaseTask, Feature, Lever, tell
from simulation.timing.outcomes import race_outcomes
from simulation.timing.state import CONTACT
from simulation.world import Outcome

_CHANGING = ("session", "cars", "lap_times_s", "observations", "active", "bodies")


@kernel
def advance(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    race = pinned[0]
    going = step(race, actions)
    for seat in range(len(report)):
        car = race.cars[seat]
        is_over, mistake = 1.0 - race.active[seat], float(car.flags & CONTACT)
        laps, hits = float(car.laps), float(car.damage)
        tell(report, seat, (car.raced_m, is_over, mistake, car.raced_m, laps, car.last_lap_s, hits))
    return going


class Task(BaseTask):
    agent_noun = "car"
    facts = ("distance_m", "laps", "last_lap_s", "damage")
    levers = (
        Lever(0, "steer", PARAMS["s_min"], PARAMS["s_max"]),
        Lever(1, "speed", PARAMS["v_min"], PARAMS["v_max"]),
    )
    advance = advance

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._map = map_of(self.venue)
        # Races differ only in their noise, and a random policy needs a new one every second.
        self._first = new_race(self._map, Rules.of(self.rules), 0, self.seats)
        self._start = without_dispatch(kernels.start, self._first)

    def features(self) -> list[Feature]:
        return [
            Feature("scan", -RANGE_M, RANGE_M),
            Feature("speed", -PARAMS["v_max"], PARAMS["v_max"]),
            Feature("yaw_rate", -10, 10),
        ]

    def start(self, seed: int, setups: Sequence[Json]) -> Race:
        first = self._first
        race = first._replace(**{name: getattr(first, name).copy() for name in _CHANGING})
        seed_noise(race, seed)
        self._start(race)
        return race

    def outcomes(self, state: Race) -> list[Outcome]:
        return race_outcomes(state, RETIREMENTS)

    def picture(self, state: Race) -> Image:
        return self._camera.picture(state)

    @cached_property
    def _camera(self) -> ChaseCamera:
        return ChaseCamera(self._map)
