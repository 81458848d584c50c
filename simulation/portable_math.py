"""Elementary functions from +, -, * and / alone, which every processor rounds alike.

The C library picks its code by the processor's features, and the last bit differs with it. One
such bit is enough to end a replay somewhere else.
"""

import math

from simulation.kernel import kernel

TAU = 2 * math.pi
_HALF_PI = math.pi / 2
# pi / 2 in two parts, so that taking many quarter turns off an angle loses nothing.
_HALF_PI_HIGH = 1.5707963267341256
_HALF_PI_LOW = 6.077100506506192e-11


@kernel
def sin_cos(angle: float) -> tuple[float, float]:
    quarters = math.floor(angle * (1 / _HALF_PI) + 0.5)
    x = (angle - quarters * _HALF_PI_HIGH) - quarters * _HALF_PI_LOW
    s = x * x
    sin_tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800))
    sin = x + x * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * sin_tail)))
    cos_tail = 1 / 40320 + s * (-1 / 3628800 + s * (1 / 479001600))
    cos = 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * cos_tail)))
    if quarters & 1:
        sin, cos = cos, -sin
    return (-sin, -cos) if quarters & 2 else (sin, cos)


@kernel
def atan2(y: float, x: float) -> float:
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    if large == 0.0:
        return 0.0
    # Halving the angle twice leaves a tangent under 0.2, where the series is short.
    t = small / large
    t /= 1 + math.sqrt(1 + t * t)
    t /= 1 + math.sqrt(1 + t * t)
    series = 0.0
    for odd in range(17, 0, -2):
        series = 1 / odd - t * t * series
    angle = 4 * t * series
    if abs(y) > abs(x):
        angle = _HALF_PI - angle
    if x < 0:
        angle = math.pi - angle
    return -angle if y < 0 else angle


@kernel
def exp_of_minus(x: float) -> float:
    """exp(-x) for x >= 0, to within 1e-7."""
    y = min(x, 40.0) * (1 / 64)
    value = 1 / (1 + y * (1 + y * (1 / 2 + y * (1 / 6 + y * (1 / 24)))))
    for _ in range(6):
        value *= value
    return value


@kernel
def wrap_angle(angle: float) -> float:
    """The same direction within -pi..pi."""
    return angle - TAU * math.floor(angle * (1 / TAU) + 0.5)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def nearest(value: float) -> int:
    return math.floor(value + 0.5)
