"""NumPy's structured arrays, in which kernels keep their state."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Sensor

Record = Any  # one element; inside a kernel its fields are attributes
Records = NDArray[Any]


def record_of(sensors: Sequence[Sensor]) -> np.dtype:
    """An observation as one record."""
    return np.dtype([(sensor.name, sensor.dtype, sensor.shape) for sensor in sensors])
