"""The circuit's part in a learning match: how the standard network meets the car."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.learning import Practice
from simulation.circuit.state import ACCEL, BRAKE, RACING, STEER
from simulation.kernel import kernel
from simulation.learning.mapping import sensor_layout
from simulation.pinning import pointer_to
from simulation.schooling.syllabus import BaseSyllabus, Floats

# For each of the curriculum's inputs: a sensor, which of its values, and what counts as 1.
_GAUGES = (
    ("angle", 0, 1.0),
    ("trackPos", 0, 2.0),
    ("speedX", 0, 100.0),
    ("speedY", 0, 50.0),
    *(("track", 9 + degrees // 10, 100.0) for degrees in (-40, -20, -10, 0, 10, 20, 40)),
)


class Gauges(NamedTuple):
    places: NDArray[np.int64]  # among the observation's values
    units: Floats


@kernel
def sense(pinned: Any, observation: int, signals: Floats) -> bool:
    gauges, values = pinned[0], pointer_to(observation, np.float64)
    for index in range(len(gauges.places)):
        signals[index] = values[gauges.places[index]] / gauges.units[index]
    return True


@kernel
def operate(_: Any, signals: Floats, wanted: Floats) -> bool:
    steer, pedal = signals[-2], signals[-1]
    wanted[STEER], wanted[ACCEL], wanted[BRAKE] = steer, max(pedal, 0.0), max(-pedal, 0.0)
    return True


class Syllabus(BaseSyllabus):
    sense = sense
    operate = operate

    def instruments(self) -> Gauges:
        fields = sensor_layout(self.task).fields
        assert fields
        places = [fields[name][1] // 8 + part for name, part, _ in _GAUGES]
        return Gauges(np.array(places, np.int64), np.array([unit for *_, unit in _GAUGES]))

    def has_finished(self, state: Practice) -> bool:
        session, car = state.race.session[0], state.race.cars[0]
        return bool(car["state"] == RACING and session["tick"] >= session["tick_limit"])

    def pace(self, ticks: int, reward: float, finishes: int) -> float:
        return float(reward / ticks * self.rules["ticks"])
