"""The fixed layouts in which observations, actions and frames cross process and file borders."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any


@dataclass(frozen=True)
class Sensor:
    """One key of `obs`. An observation is the bytes of its sensors, in order, with no padding."""

    name: str
    shape: tuple[int, ...] = ()  # () arrives as a Python float, anything else as a NumPy array
    dtype: str = "float64"


@dataclass(frozen=True)
class Control:
    """One key of an action.

    A seat hands over the values of all controls, in order, as float64, with NaN for a key that
    was left out. The referee clamps each to `low`..`high` and rounds it to 1 / `steps_per_unit`.
    """

    name: str
    low: float
    high: float
    steps_per_unit: int = 1
    neutral: float = 0.0  # may lie out of range, so that the physics can tell it was left out
    shape: tuple[int, ...] = ()
    # What 0, 1, 2 ... mean, where they are alternatives. Any other value is then an invalid action.
    choices: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return prod(self.shape)


def described(sensors: Sequence[Sensor], controls: Sequence[Control]) -> dict[str, Any]:
    """As a controller's `info` has them."""
    return {
        "sensors": {sensor.name: list(sensor.shape) for sensor in sensors},
        "actions": {control.name: [control.low, control.high] for control in controls},
    }


@dataclass(frozen=True)
class Channel:
    """One column of a frame. It holds round(value * `steps_per_unit`) as an int32."""

    name: str
    steps_per_unit: int = 1
    smooth: bool = False  # changes gradually: it packs well and may be interpolated
