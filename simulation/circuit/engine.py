"""The engine, clutch and gearbox."""

import math

from simulation.circuit.state import AUTOMATIC
from simulation.kernel import kernel
from simulation.portable_math import clamp
from simulation.records import Record

RAD_S_PER_RPM = math.pi / 30
IDLE_RAD_S = 900 * RAD_S_PER_RPM
LIMITER_RAD_S = 9152 * RAD_S_PER_RPM
MAX_RAD_S = 10_000 * RAD_S_PER_RPM
TORQUE_N_M_BY_1000_RPM = (
    100.0,
    160.0,
    190.0,
    280.0,
    350.0,
    405.0,
    443.0,
    465.0,
    483.0,
    415.0,
    360.0,
)
ENGINE_BRAKING_AT_MAX = 0.33
ENGINE_INERTIA_KG_M2 = 0.2
FUEL_L_PER_J = 1.19e-7

RATIOS_FROM_REVERSE = (-4.0, 0.0, 3.0, 1.9, 1.4, 1.1, 0.9, 0.77)
FINAL_RATIO = 4.5
SHIFT_S = 0.15
SHIFT_THROTTLE = 0.1
# By road speed, since wheel spin would make a gearbox that watches the engine hunt.
UPSHIFT_KM_H_BY_GEAR = (0.0, 82.0, 128.0, 174.0, 222.0, 271.0, math.inf)
DOWNSHIFT_SHARE = 0.85


@kernel
def select_gear(car: Record, wanted: int, forward_m_s: float) -> None:
    if car.shift_left_s > 0:
        return
    if wanted == AUTOMATIC:
        km_h = forward_m_s * 3.6
        wanted = max(car.gear, 1)
        while km_h > UPSHIFT_KM_H_BY_GEAR[wanted]:
            wanted += 1
        while wanted > 1 and km_h < DOWNSHIFT_SHARE * UPSHIFT_KM_H_BY_GEAR[wanted - 1]:
            wanted -= 1
    if wanted != car.gear:
        car.shift_left_s = SHIFT_S if wanted else 0.0
        car.gear = wanted


@kernel
def _torque_n_m(engine_rad_s: float, throttle: float) -> float:
    if engine_rad_s > LIMITER_RAD_S:
        return 0.0
    thousands = engine_rad_s * (1 / (1000 * RAD_S_PER_RPM))
    below = int(thousands)
    low, high = TORQUE_N_M_BY_1000_RPM[below], TORQUE_N_M_BY_1000_RPM[below + 1]
    braking = (engine_rad_s - IDLE_RAD_S) * (ENGINE_BRAKING_AT_MAX / (MAX_RAD_S - IDLE_RAD_S))
    return (low + (high - low) * (thousands - below)) * (throttle * (1 + braking) - braking)


@kernel
def drive(car: Record, burns_fuel: bool, step_s: float) -> float:
    """Run the engine for a step, and give the torque on the rear axle."""
    throttle, clutch = car.accel, car.clutch
    if car.shift_left_s > 0:
        car.shift_left_s -= step_s
        if clutch == 0:
            throttle, clutch = min(throttle, SHIFT_THROTTLE), 1.0
    ratio = RATIOS_FROM_REVERSE[car.gear + 1] * FINAL_RATIO
    engaged = 1 - clutch if car.gear else 0.0

    geared_rad_s = ratio * (car.spin_rad_s[2] + car.spin_rad_s[3]) / 2
    hold = min(2.5 * (engaged * engaged) * (engaged * engaged), 1.0)
    engine_rad_s = car.engine_rad_s + (geared_rad_s - car.engine_rad_s) * hold
    engine_rad_s = clamp(engine_rad_s, IDLE_RAD_S, MAX_RAD_S)
    torque_n_m = _torque_n_m(engine_rad_s, throttle)
    if hold < 1:
        engine_rad_s += torque_n_m * (1 - hold) * (step_s / ENGINE_INERTIA_KG_M2)
        engine_rad_s = clamp(engine_rad_s, IDLE_RAD_S, LIMITER_RAD_S)
    car.engine_rad_s = engine_rad_s
    if burns_fuel:
        burnt_l = abs(torque_n_m) * engine_rad_s * (FUEL_L_PER_J * step_s)
        car.fuel_l = max(car.fuel_l - burnt_l, 0.0)
    return torque_n_m * ratio * min(3 * engaged, 1.0)
