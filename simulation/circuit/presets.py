"""The two editions of the car's interface: today's SCR server, and the WCCI 2008 paper's."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.state import OBSERVATION, SENSORS
from simulation.layout import Sensor


@dataclass(frozen=True)
class Preset:
    sensors: tuple[Sensor, ...]
    range_m: float
    steer_lock_rad: float
    # Where its values lie among the standard sensors' values; None if it has just those.
    selection: NDArray[np.intp] | None = None


def _values_of(name: str) -> range:
    assert OBSERVATION.fields
    dtype, offset, *_ = OBSERVATION.fields[name]
    return range(offset // 8, (offset + dtype.itemsize) // 8)


def _of_2008() -> Preset:
    values = {
        "distFromStartLine" if sensor.name == "distFromStart" else sensor.name: _values_of(
            sensor.name
        )
        for sensor in SENSORS
        if sensor.name not in {"speedZ", "z", "focus"}
    }
    values["opponents"] = values["opponents"][9:27]  # the half circle in front
    return Preset(
        sensors=tuple(
            Sensor(name, (len(at),) if len(at) > 1 else ()) for name, at in values.items()
        ),
        range_m=100.0,
        steer_lock_rad=math.radians(45),
        selection=np.concatenate(list(values.values())),
    )


PRESETS = {"scr": Preset(SENSORS, 200.0, math.radians(21)), "2008": _of_2008()}
