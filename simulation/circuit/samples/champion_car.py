"""What the champion knows of its car. Units are SI, and left is positive."""

import math

TICK_S = 0.02
GRAVITY = 9.80665
DRY_MASS_KG = 1150.0
WHEELBASE_M, FRONT_AXLE_M, REAR_AXLE_M = 2.64, 1.267, 1.373
DRAG = 0.673  # newtons at 1 m/s
TOP_SPEED = 84.0

# By wheel: front right, front left, rear right, rear left.
WHEEL_AHEAD_M = (FRONT_AXLE_M, FRONT_AXLE_M, -REAR_AXLE_M, -REAR_AXLE_M)
WHEEL_LEFT_M = (-0.84, 0.84, -0.8, 0.8)
WHEEL_RADIUS_M = (0.3306, 0.3306, 0.3276, 0.3276)
BRAKE_N_M = (5951.0, 5951.0, 2201.0, 2201.0)
FULL_BRAKE_N = 49_400.0

RATIOS = (-4.0, 0.0, 3.0, 1.9, 1.4, 1.1, 0.9, 0.77)  # from reverse
FINAL_RATIO = 4.5
TORQUES = (100.0, 160.0, 190.0, 280.0, 350.0, 405.0, 443.0, 465.0, 483.0, 415.0, 360.0)
IDLE_RAD_S, LIMITER_RAD_S = 94.25, 958.4

# A tyre's force, as a share of its grip, is near x / sqrt(1 + (x / MOST_FORCE)^2), where x is its
# slip times STIFFNESS. That form can be inverted.
STIFFNESS, MOST_FORCE = 20.0, 1.07
SATURATION = (STIFFNESS / MOST_FORCE) ** 2


def clip(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def wrapped(value: float, period: float) -> float:
    return value - period * math.floor(value / period + 0.5)


def engine(rad_s: float) -> tuple[float, float]:
    """The torque with the throttle shut, and what opening it adds."""
    thousands = min(rad_s, LIMITER_RAD_S) * (0.03 / math.pi)
    below = int(thousands)
    full = TORQUES[below] + (TORQUES[below + 1] - TORQUES[below]) * (thousands - below)
    shut = -full * (rad_s - IDLE_RAD_S) * 3.463e-4
    return shut, full - shut


def wheel_grip_n(wheel: int, load_n: float) -> float:
    """On a road whose grip is 1."""
    if load_n <= 1.0:
        return 1.0
    if wheel < 2:
        return load_n * 1.3414 * (1 + math.exp(load_n * -3.939e-4))
    return load_n * 1.3312 * (1 + math.exp(load_n * -4.268e-4))


def force_per_slip(slip: float) -> float:
    """As a share of the tyre's grip."""
    held = clip(slip, 1e-6, 1.5)
    x = 14.19 * held
    force = math.sin(1.41 * math.atan(0.3 * x + 0.7 * math.atan(x))) * (1 + 0.3 * held)
    return force / max(slip, held)


def cornering_terms(parameters: dict, grip: float, bank: float) -> tuple[float, float]:
    """The car can corner at a + b * speed^2. `bank` is a sine, and helps where positive."""
    pressed = 1 / max(1 - 1.34 * grip * bank * parameters["bank_trust"], 0.5)
    weight = 16.5 * grip * parameters["cornering"] + GRAVITY * bank
    return max(weight, 1.0) * pressed, 0.0021 * grip * parameters["downforce"] * pressed


def corner_speed(parameters: dict, curvature: float, grip: float, bank: float) -> float:
    weight, wings = cornering_terms(parameters, grip, bank if curvature > 0 else -bank)
    return math.sqrt(weight / max(abs(curvature) - wings, 1e-4))


def braking_terms(grip: float, slow_share: float, fast_share: float) -> tuple[float, float]:
    """The brakes and the air slow the car by a + b * speed^2, with these shares of the tyres."""
    return 15 * grip * slow_share, 0.0022 * grip * fast_share + DRAG / 1240
