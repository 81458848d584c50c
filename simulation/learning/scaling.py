"""The one formula between a policy's numbers and the sensors and controls.

The environments compile it, and a saved policy's entry carries this file.
"""

from typing import Any

import numpy as np


def scaled(value: Any, gain: float, offset: float, low: float, high: float) -> Any:
    return np.minimum(np.maximum(value * gain + offset, low), high)
