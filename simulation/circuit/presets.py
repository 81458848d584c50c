"""The two editions of the car's interface: today's SCR server, and the WCCI 2008 paper's."""

import math
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.rules import Rules
from simulation.circuit.state import OBSERVATION, SENSORS
from simulation.layout import Sensor

EYE_HEIGHT_M, FOV_DEG = 1.6, 70.0  # of the camera, under the rule `vision`
# All that could tell a car where the road or another car is. Progress would give its bearing away.
_OF_THE_ROAD = {"angle", "trackPos", "track", "focus", "opponents"}
_OF_PROGRESS = {"distFromStart", "distFromStartLine", "distRaced"}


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


def preset_for(rules: Rules) -> Preset:
    """With vision, the image follows the selected values."""
    preset = PRESETS[rules.preset]
    if not rules.vision:
        return preset
    withheld = set() if rules.range_finders else _OF_THE_ROAD | _OF_PROGRESS
    is_kept = [each.name not in withheld for each in preset.sensors]
    has_value = np.repeat(is_kept, [math.prod(each.shape) for each in preset.sensors])
    selection = np.arange(len(has_value)) if preset.selection is None else preset.selection
    image = Sensor("image", (rules.image_height, rules.image_width, 3), "uint8")
    sensors = (*compress(preset.sensors, is_kept), image)
    return replace(preset, sensors=sensors, selection=selection[has_value])
