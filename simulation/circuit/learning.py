"""The circuit as a task for learning: the reward is metres along the track."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from simulation.circuit.chase import ChaseCamera
from simulation.circuit.presets import preset_for
from simulation.circuit.race import step
from simulation.circuit.rules import Rules, Setup
from simulation.circuit.state import CONTACT, OFF_ROAD, RETIREMENTS, Race
from simulation.circuit.venues import track_of
from simulation.circuit.vision.sight import Sight, Windscreens, look
from simulation.circuit.world import new_race
from simulation.discipline import Json
from simulation.kernel import kernel
from simulation.learning.task import BaseTask, Feature, Kernels, Lever, tell
from simulation.timing.outcomes import race_outcomes
from simulation.world import Outcome


class Practice(NamedTuple):
    race: Race
    active: NDArray[np.bool_]
    standard: NDArray[np.float64]  # the race's observations, as plain numbers
    selection: NDArray[np.intp]  # empty where the preset has the standard sensors
    observations: NDArray[np.float64]


class SightedPractice(NamedTuple):
    race: Race
    active: NDArray[np.bool_]
    sight: Sight
    observations: NDArray[np.uint8]


@kernel
def _report(race: Race, report: NDArray[np.float64]) -> None:
    for seat in range(len(report)):
        car = race.cars[seat]
        is_over, mistake = 1.0 - race.active[seat], float(car.flags & (OFF_ROAD | CONTACT))
        laps, damage = float(car.laps), car.damage
        tell(
            report, seat, (car.raced_m, is_over, mistake, car.raced_m, laps, car.last_lap_s, damage)
        )


@kernel
def advance(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    practice = pinned[0]
    going = step(practice.race, actions)
    for seat in range(len(report)):
        for at in range(len(practice.selection)):
            practice.observations[seat, at] = practice.standard[seat, practice.selection[at]]
    _report(practice.race, report)
    return going


@kernel
def advance_unseen(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    going = step(pinned[0].race, actions)
    _report(pinned[0].race, report)
    return going


@kernel
def take_pictures(pinned: Any, _actions: NDArray[np.int16], _: NDArray[np.float64]) -> bool:
    look(pinned[0].sight)
    return True


class Task(BaseTask):
    agent_noun = "car"
    facts = ("distance_m", "laps", "last_lap_s", "damage")
    levers = (Lever(0, "steer", -1, 1), Lever(1, "accel", -1, 1), Lever(1, "brake", 1, -1))
    advance = advance

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._track = track_of(self.venue)
        self._rules = Rules.of(self.rules)
        self._preset = preset_for(self._rules)

    def kernels(self) -> Kernels:
        return (
            Kernels(advance_unseen, sense=take_pictures)
            if self._rules.vision
            else super().kernels()
        )

    def features(self) -> list[Feature]:
        range_m = self._preset.range_m
        alone = [
            Feature("angle", -math.pi, math.pi),
            Feature("trackPos", -2, 2),
            Feature("speedX", -330, 330),
            Feature("speedY", -100, 100),
            Feature("rpm", 0, 10_000),
            Feature("gear", -1, 6),
            Feature("wheelSpinVel", -300, 300),
            Feature("track", -range_m, range_m),
        ]
        # A policy that has never met another car would be thrown by seeing one.
        wanted = alone if self.seats == 1 else [*alone, Feature("opponents", 0, range_m)]
        sensed = {sensor.name for sensor in self._preset.sensors}
        return [feature for feature in wanted if feature.sensor in sensed]

    def start(self, seed: int, setups: Sequence[Json]) -> Practice | SightedPractice:
        race = new_race(self._track, self._rules, seed, [Setup(**setup) for setup in setups])
        if self._rules.vision:
            sight = self._windscreens.sight(race)
            return SightedPractice(race, race.active, sight, sight.observations)
        standard = race.observations.view(np.float64).reshape(self.seats, -1)
        if (selection := self._preset.selection) is None:
            return Practice(race, race.active, standard, np.empty(0, np.intp), standard)
        return Practice(race, race.active, standard, selection, standard.take(selection, axis=1))

    def outcomes(self, state: Practice) -> list[Outcome]:
        return race_outcomes(state.race, RETIREMENTS)

    def picture(self, state: Practice) -> Image:
        return self._camera.picture(state.race)

    @cached_property
    def _windscreens(self) -> Windscreens:
        return Windscreens(self._track, self._rules, self.seats)

    @cached_property
    def _camera(self) -> ChaseCamera:
        return ChaseCamera(self.discipline.scene(self.venue, self.rules))
