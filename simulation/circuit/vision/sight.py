"""Puts each car on the track's surface, and gives it its picture beside its other sensors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.camera.model import Lens, Light
from simulation.camera.render import axes, render
from simulation.camera.view import View, another_view, new_view
from simulation.circuit.chassis import WHEELBASE_M, WIDTH_M
from simulation.circuit.gates import LEFT, RIGHT, between, locate
from simulation.circuit.presets import EYE_HEIGHT_M, FOV_DEG, preset_for
from simulation.circuit.rules import Rules
from simulation.circuit.state import Race
from simulation.circuit.track import Track
from simulation.circuit.vision.scenery import car_mesh, track_meshes
from simulation.kernel import kernel
from simulation.portable_math import atan2, clamp
from simulation.records import Record, Records
from simulation.seats.codec import observation_size

NEAR_M, FAR_M = 0.2, 300.0
DAYLIGHT = Light((2, 1, 6), ambient=0.7, diffuse=0.32, sky=(150, 200, 250), ground=(60, 115, 50))


class Sight(NamedTuple):
    scenery: View  # its first things are the cars
    gates: Records
    cars: Records
    active: NDArray[np.bool_]
    standard: NDArray[np.uint8]  # the race's own observations
    selection: NDArray[np.intp]  # of their values
    observations: NDArray[np.uint8]  # those values, then the image


class Windscreens:
    """For any number of races of so many cars on one track."""

    def __init__(self, track: Track, rules: Rules, cars: int) -> None:
        lens = Lens(rules.image_width, rules.image_height, FOV_DEG, NEAR_M, FAR_M)
        self._view = new_view([car_mesh()] * cars + track_meshes(track), lens, DAYLIGHT)
        self._preset = preset_for(rules)

    def sight(self, race: Race) -> Sight:
        """Its observations are blank until the first `look`."""
        cars, selection = len(race.cars), self._preset.selection
        assert selection is not None
        return Sight(
            scenery=another_view(self._view),
            gates=race.gates,
            cars=race.cars,
            active=race.active,
            standard=race.observations.view(np.uint8).reshape(cars, -1),
            selection=selection,
            observations=np.zeros((cars, observation_size(self._preset.sensors)), np.uint8),
        )


@kernel
def _ground_m(gates: Records, car: Record, ahead_m: float, left_m: float) -> float:
    """The height of the track at a point near a car."""
    x = car.x + ahead_m * car.cos - left_m * car.sin
    y = car.y + ahead_m * car.sin + left_m * car.cos
    cell, share, offset_m = locate(gates, car.cell, x, y)
    gate, following = gates[cell], gates[cell + 1]
    leftmost_m = between(gate.border_end_m[LEFT], following.border_end_m[LEFT], share)
    rightmost_m = between(gate.border_end_m[RIGHT], following.border_end_m[RIGHT], share)
    bank_sin = between(gate.bank_sin, following.bank_sin, share)
    fall_m = clamp(offset_m, -rightmost_m, leftmost_m) * bank_sin / np.sqrt(1 - bank_sin * bank_sin)
    return between(gate.height_m, following.height_m, share) - fall_m


@kernel
def _place(thing: Record, gates: Records, car: Record) -> None:
    middle_m = rise_m = tilt_m = 0.0
    for wheel in range(4):
        ahead, left = 0.5 - (wheel >> 1), 0.5 - (wheel & 1)
        height_m = _ground_m(gates, car, ahead * WHEELBASE_M, left * WIDTH_M)
        middle_m += height_m / 4
        rise_m += height_m * ahead
        tilt_m += height_m * left
    thing.x, thing.y, thing.z, thing.yaw = car.x, car.y, middle_m, car.heading
    thing.pitch, thing.roll = atan2(rise_m, WHEELBASE_M), atan2(tilt_m, WIDTH_M)


@kernel
def look(sight: Sight) -> None:
    """A car that has finished or retired is no longer seen, and keeps its last image."""
    things, selection = sight.scenery.things, sight.selection
    for index in range(len(sight.cars)):
        things[index].shown = sight.active[index]
        _place(things[index], sight.gates, sight.cars[index])
    for index in range(len(sight.cars)):
        own, row = things[index], sight.observations[index]
        for at in range(len(selection)):
            for byte in range(8):
                row[8 * at + byte] = sight.standard[index, 8 * selection[at] + byte]
        if own.shown:
            facing = own.yaw, own.pitch, own.roll
            x, y, z = axes(*facing)[2]
            eye = own.x + x * EYE_HEIGHT_M, own.y + y * EYE_HEIGHT_M, own.z + z * EYE_HEIGHT_M
            own.shown = False
            render(sight.scenery, eye, facing, row[8 * len(selection) :])
            own.shown = True
