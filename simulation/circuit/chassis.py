"""The car's body on four tyres. docs/circuit.md sets its figures beside those of the SCR car."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.engine import RATIOS_FROM_REVERSE, drive
from simulation.circuit.gates import between, surface_at
from simulation.circuit.state import SLIDING, TICK_S
from simulation.kernel import kernel
from simulation.portable_math import atan2, clamp, exp_of_minus, sin_cos
from simulation.records import Record, Records

STEPS_PER_TICK = 4
STEP_S = TICK_S / STEPS_PER_TICK
GRAVITY_M_S2 = 9.80665

DRY_MASS_KG = 1150.0
FULL_TANK_L = 94.0  # a litre weighs a kilogram
YAW_INERTIA_KG_M2 = 1113.0
LENGTH_M, WIDTH_M = 4.52, 1.94
WHEELBASE_M = 2.64
FRONT_AXLE_M = 1.267
REAR_AXLE_M = WHEELBASE_M - FRONT_AXLE_M
FRONT_TRACK_M, REAR_TRACK_M = 1.68, 1.60
STEER_RATE_RAD_S = math.radians(360)

# By wheel: front right, front left, rear right, rear left.
AHEAD_M = (FRONT_AXLE_M, FRONT_AXLE_M, -REAR_AXLE_M, -REAR_AXLE_M)
LEFT_M = (-FRONT_TRACK_M / 2, FRONT_TRACK_M / 2, -REAR_TRACK_M / 2, REAR_TRACK_M / 2)
RADIUS_M = (0.3306, 0.3306, 0.3276, 0.3276)
BRAKE_N_M = (5951.0, 5951.0, 2201.0, 2201.0)
GRIP = (1.6 * 1.048, 1.6 * 1.048, 1.6 * 1.04, 1.6 * 1.04)
REFERENCE_LOAD_N = (3519.0, 3519.0, 3248.0, 3248.0)
FRONT_WHEEL_KG_M2, REAR_WHEEL_KG_M2 = 1.34, 1.29

BODY_DRAG_N_S2_M2, WING_DRAG_N_S2_M2 = 0.433, 0.240
FRONT_WING_N_S2_M2, REAR_WING_N_S2_M2 = 0.13, 0.83
FLOOR_N_S2_M2, SQUATTING_FLOOR_N_S2_M2 = 2.0, 0.75
TOP_SPEED_M_S = 83.8
WRECKING_DAMAGE = 10_000

# Fitted to measurements of the SCR car, whose suspension and differential these stand in for.
PITCH_HEIGHT_M = 0.25
ROLL_HEIGHT_M = 0.2
FRONT_ROLL_SHARE = 0.54
LEAN_LAG_S = 0.06
WING_LEVERAGE_N_S2_M2 = 0.065  # the rear wing stands behind its axle and lifts the nose
GEARBOX_KG_M2 = 0.25  # per rear wheel, times the gear's ratio squared
DIFFERENTIAL_GAIN = 3.0
DIFFERENTIAL_MAX_BIAS = 0.3

MAX_SLIP = 1.5
VISIBLE_SLIP = 0.25
# Slip is sliding speed over road speed. Below this speed it is taken over this speed instead,
# which keeps the tyres softer than one step can resolve.
CRAWL_M_S = 4.0
STANDSTILL_M_S = 0.03
_CURVE_POINTS = 768


@kernel
def _fill_tyre_curve(curve: NDArray[np.float64]) -> None:
    """Pacejka's formula, rising further with slip, as force per unit of grip and of slip."""
    stiffness, shape, curvature = 14.19, 1.41, 0.7
    for point in range(len(curve)):
        slip = max(point * (MAX_SLIP / _CURVE_POINTS), 1e-9)
        x = stiffness * slip
        force = sin_cos(shape * atan2(x * (1 - curvature) + curvature * atan2(x, 1.0), 1.0))[0]
        curve[point] = force * (1 + 0.3 * slip) / slip


_TYRE_CURVE = np.empty(_CURVE_POINTS + 2)
_fill_tyre_curve(_TYRE_CURVE)


@kernel
def _force_per_slip(slip: float) -> float:
    place = min(slip, MAX_SLIP) * (_CURVE_POINTS / MAX_SLIP)
    point = np.uint64(place)
    value = between(_TYRE_CURVE[point], _TYRE_CURVE[point + np.uint64(1)], place - float(point))
    return value * MAX_SLIP / slip if slip > MAX_SLIP else value


@kernel
def mass_kg(car: Record) -> float:
    return DRY_MASS_KG + car.fuel_l


@kernel
def forward_m_s(car: Record) -> float:
    return car.vx * car.cos + car.vy * car.sin


@kernel
def leftward_m_s(car: Record) -> float:
    return car.vy * car.cos - car.vx * car.sin


@kernel
def squat(car: Record) -> float:
    """How far downforce has pressed the car down: 0 at rest, 1 at top speed."""
    share = forward_m_s(car) * (1 / TOP_SPEED_M_S)
    return min(share * share, 1.0)


@kernel
def turn_wheels(car: Record, wanted_rad: float) -> None:
    """Positive is left. The inner wheel takes the angle, and the outer follows Ackermann."""
    most_rad = STEER_RATE_RAD_S * TICK_S
    car.steer_rad += clamp(wanted_rad - car.steer_rad, -most_rad, most_rad)
    sin, cos = sin_cos(car.steer_rad)
    outer_cos = cos + abs(sin) * (FRONT_TRACK_M / WHEELBASE_M)
    scale = 1 / math.sqrt(sin * sin + outer_cos * outer_cos)
    inner = 1 if sin > 0 else 0
    car.wheel_sin[inner], car.wheel_cos[inner] = sin, cos
    car.wheel_sin[1 - inner], car.wheel_cos[1 - inner] = sin * scale, outer_cos * scale


@kernel
def settle(car: Record, gates: Records, surfaces: Records, damage_drags: bool) -> None:
    """Work out what changes slowly enough to hold for a tick: loads, surfaces, slope and drag."""
    gate = gates[car.cell]
    bank_sin = between(gate.bank_sin, gates[car.cell + 1].bank_sin, car.fraction)
    # The track's heading as the car sees it.
    angle_sin = gate.along_y * car.cos - gate.along_x * car.sin
    angle_cos = gate.along_x * car.cos + gate.along_y * car.sin
    car.slope_x_m_s2 = -GRAVITY_M_S2 * (gate.grade_sin * gate.along_x + bank_sin * gate.along_y)
    car.slope_y_m_s2 = GRAVITY_M_S2 * (bank_sin * gate.along_x - gate.grade_sin * gate.along_y)

    mass, speed_m_s = mass_kg(car), forward_m_s(car)
    level = math.sqrt(1 - bank_sin * bank_sin)
    # Cornering on a bank presses the car into it.
    pressed_m_s2 = speed_m_s * car.yaw_rate * angle_cos * bank_sin
    weight_n = mass * max(GRAVITY_M_S2 * level + pressed_m_s2, 0.0)
    squared = speed_m_s * speed_m_s if speed_m_s > 0 else 0.0
    floor_n = (FLOOR_N_S2_M2 + SQUATTING_FLOOR_N_S2_M2 * squat(car)) * squared
    pitch_n = mass * car.lean_forward_m_s2 * (PITCH_HEIGHT_M / WHEELBASE_M)
    pitch_n += WING_LEVERAGE_N_S2_M2 * squared
    roll_n_m = mass * car.lean_left_m_s2 * ROLL_HEIGHT_M
    front_n = weight_n * (REAR_AXLE_M / WHEELBASE_M) + FRONT_WING_N_S2_M2 * squared - pitch_n
    rear_n = weight_n * (FRONT_AXLE_M / WHEELBASE_M) + REAR_WING_N_S2_M2 * squared + pitch_n
    front_n, rear_n = (front_n + floor_n / 2) / 2, (rear_n + floor_n / 2) / 2
    front_shift_n = roll_n_m * (FRONT_ROLL_SHARE / FRONT_TRACK_M)
    rear_shift_n = roll_n_m * ((1 - FRONT_ROLL_SHARE) / REAR_TRACK_M)
    loads_n = (
        front_n + front_shift_n,
        front_n - front_shift_n,
        rear_n + rear_shift_n,
        rear_n - rear_shift_n,
    )

    car.rolling_drag_n = 0.0
    for wheel in range(4):
        offset_m = car.offset_m + LEFT_M[wheel] * angle_cos - AHEAD_M[wheel] * angle_sin
        surface = surfaces[surface_at(gates, car.cell, car.fraction, offset_m)]
        load_n = max(loads_n[wheel], 0.0)
        # A tyre grips less per unit of load the more it carries: 0.25 ** (load / reference).
        fading = exp_of_minus(load_n * (1.3862943611198906 / REFERENCE_LOAD_N[wheel]))
        car.grip_n[wheel] = load_n * GRIP[wheel] * surface.grip * (0.8 + 0.8 * fading)
        car.rolling_drag_n += load_n * surface.rolling_resistance

    car.drag_n_s2_m2 = BODY_DRAG_N_S2_M2 * car.body_drag_share + WING_DRAG_N_S2_M2
    if damage_drags:
        car.drag_n_s2_m2 *= 1 + car.damage / WRECKING_DAMAGE


@kernel
def _tyre_force_n(
    car: Record, wheel: int, forward: float, leftward: float, drive_n_m: float, inertia: float
) -> tuple[float, float]:
    """Spin a wheel for a step, and give its force in the car's frame."""
    hub_forward = forward - car.yaw_rate * LEFT_M[wheel]
    hub_left = leftward + car.yaw_rate * AHEAD_M[wheel]
    sin, cos = (car.wheel_sin[wheel], car.wheel_cos[wheel]) if wheel < 2 else (0.0, 1.0)
    rolling = hub_forward * cos + hub_left * sin
    sliding = hub_left * cos - hub_forward * sin
    radius_m = RADIUS_M[wheel]

    # A wheel answers its tyre far faster than a step, so its speed is solved for implicitly.
    grab = STEP_S * car.tyre_n_s_m[wheel] * radius_m
    momentum = inertia * car.spin_rad_s[wheel] + STEP_S * drive_n_m + grab * rolling
    braking = STEP_S * BRAKE_N_M[wheel] * car.brake
    spin_rad_s = (momentum - clamp(momentum, -braking, braking)) / (inertia + grab * radius_m)
    car.spin_rad_s[wheel] = spin_rad_s

    per_rolling = 1 / max(abs(rolling), CRAWL_M_S)
    slip_ratio = (spin_rad_s * radius_m - rolling) * per_rolling
    slip_side = -sliding / max(math.sqrt(rolling * rolling + sliding * sliding), CRAWL_M_S)
    slip = math.sqrt(slip_ratio * slip_ratio + slip_side * slip_side)
    per_slip_n = car.grip_n[wheel] * _force_per_slip(slip)
    car.tyre_n_s_m[wheel] = per_slip_n * per_rolling
    if slip > VISIBLE_SLIP:
        car.flags |= SLIDING
    along_n, across_n = per_slip_n * slip_ratio, per_slip_n * slip_side
    return along_n * cos - across_n * sin, along_n * sin + across_n * cos


@kernel
def roll(car: Record, burns_fuel: bool) -> None:
    """Move the car for one step."""
    forward, leftward = forward_m_s(car), leftward_m_s(car)
    axle_n_m = drive(car, burns_fuel, STEP_S)
    right_rad_s, left_rad_s = car.spin_rad_s[2], car.spin_rad_s[3]
    lead = (right_rad_s - left_rad_s) / (abs(right_rad_s) + abs(left_rad_s) + 40)
    bias = clamp(DIFFERENTIAL_GAIN * lead, -DIFFERENTIAL_MAX_BIAS, DIFFERENTIAL_MAX_BIAS)
    to_left_n_m = abs(axle_n_m) * bias
    ratio = RATIOS_FROM_REVERSE[car.gear + 1]
    rear_kg_m2 = REAR_WHEEL_KG_M2 + GEARBOX_KG_M2 * ratio * ratio

    x0, y0 = _tyre_force_n(car, 0, forward, leftward, 0.0, FRONT_WHEEL_KG_M2)
    x1, y1 = _tyre_force_n(car, 1, forward, leftward, 0.0, FRONT_WHEEL_KG_M2)
    x2, y2 = _tyre_force_n(car, 2, forward, leftward, axle_n_m / 2 - to_left_n_m, rear_kg_m2)
    x3, y3 = _tyre_force_n(car, 3, forward, leftward, axle_n_m / 2 + to_left_n_m, rear_kg_m2)
    torque_n_m = (y0 + y1) * FRONT_AXLE_M - (y2 + y3) * REAR_AXLE_M
    torque_n_m += (x0 - x1) * (FRONT_TRACK_M / 2) + (x2 - x3) * (REAR_TRACK_M / 2)

    per_kg = 1 / mass_kg(car)
    ahead_m_s2, left_m_s2 = (x0 + x1 + x2 + x3) * per_kg, (y0 + y1 + y2 + y3) * per_kg
    car.lean_forward_m_s2 += (ahead_m_s2 - car.lean_forward_m_s2) * (STEP_S / LEAN_LAG_S)
    car.lean_left_m_s2 += (left_m_s2 - car.lean_left_m_s2) * (STEP_S / LEAN_LAG_S)
    speed_m_s = math.sqrt(forward * forward + leftward * leftward)
    resistance_n_s_m = car.drag_n_s2_m2 * speed_m_s + car.rolling_drag_n / max(speed_m_s, 0.2)
    kept = 1 - resistance_n_s_m * per_kg * STEP_S

    if speed_m_s < STANDSTILL_M_S and abs(car.yaw_rate) < STANDSTILL_M_S and axle_n_m == 0:
        # Tyres that push in proportion to slip would let a parked car creep down any slope.
        car.vx = car.vy = car.yaw_rate = 0.0
        return
    car.vx = (
        car.vx * kept + (ahead_m_s2 * car.cos - left_m_s2 * car.sin + car.slope_x_m_s2) * STEP_S
    )
    car.vy = (
        car.vy * kept + (ahead_m_s2 * car.sin + left_m_s2 * car.cos + car.slope_y_m_s2) * STEP_S
    )
    car.yaw_rate += torque_n_m * (STEP_S / YAW_INERTIA_KG_M2)
    car.x += car.vx * STEP_S
    car.y += car.vy * STEP_S
    car.heading += car.yaw_rate * STEP_S
    car.sin, car.cos = sin_cos(car.heading)
