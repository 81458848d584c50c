"""The single-track model of Althoff and Würsching, with f1tenth_gym's motor and servo."""

import math

from simulation.kernel import kernel
from simulation.portable_math import clamp, sin_cos
from simulation.records import Record

GRAVITY_M_S2 = 9.81
# Below this speed the wheels roll where they point. So they do in reverse, where the tyre model's
# forces would have the wrong sign.
KINEMATIC_M_S = 0.5
SERVO_DEAD_BAND_RAD = 1e-4
# Hard braking at speed spins the car, and with linear tyres the spin would grow without end.
MOST_YAW_RAD_S, MOST_SLIP_RAD = 25.0, math.pi
# The most that a decay rate times the time step may be before each integrator diverges.
RK4_STABLE, EULER_STABLE = 2.7, 1.9
# For each of RK4's stages: its weight, and how far ahead the next one looks.
RK4_STAGES = ((1 / 6, 0.5), (1 / 3, 0.5), (1 / 3, 1.0), (1 / 6, 0.0))

State = tuple[float, float, float, float, float, float, float]  # the first seven fields of a car


@kernel
def _servo_rad_s(car: Record, chassis: Record) -> float:
    """Steering answers two steps late, and turns at full rate or not at all."""
    error_rad = car.delayed_rad[0] - car.steer_rad
    car.delayed_rad[0], car.delayed_rad[1] = car.delayed_rad[1], car.wanted_rad
    if abs(error_rad) <= SERVO_DEAD_BAND_RAD:
        return 0.0
    return chassis.sv_max if error_rad > 0 else -chassis.sv_max


@kernel
def _motor_m_s2(car: Record, chassis: Record) -> float:
    error_m_s = car.wanted_m_s - car.speed_m_s
    gain = 10.0 if car.speed_m_s > 0 else 2.0
    return gain * chassis.a_max / (chassis.v_max if error_m_s > 0 else -chassis.v_min) * error_m_s


@kernel
def _limited(rate: float, low: float, high: float, at_least: bool, at_most: bool) -> float:
    if (at_least and rate <= 0) or (at_most and rate >= 0):
        return 0.0
    return clamp(rate, low, high)


@kernel
def _cornering_n_rad(chassis: Record, accel_m_s2: float) -> tuple[float, float]:
    """The side force per radian of slip at the front and rear axle, as the load shifts."""
    scale = chassis.mu * chassis.m / (chassis.lf + chassis.lr)
    shift = accel_m_s2 * chassis.h
    return (
        scale * chassis.C_Sf * (GRAVITY_M_S2 * chassis.lr - shift),
        scale * chassis.C_Sr * (GRAVITY_M_S2 * chassis.lf + shift),
    )


@kernel
def _rates(
    state: State, chassis: Record, servo_rad_s: float, motor_m_s2: float, grip_m_s2: float
) -> State:
    _, _, steer, speed, heading, yaw_rate, slip = state
    turning = _limited(
        servo_rad_s, chassis.sv_min, chassis.sv_max, steer <= chassis.s_min, steer >= chassis.s_max
    )
    most_m_s2 = chassis.a_max * (chassis.v_switch / speed if speed > chassis.v_switch else 1.0)
    accel = _limited(
        motor_m_s2, -chassis.a_max, most_m_s2, speed <= chassis.v_min, speed >= chassis.v_max
    )
    per_speed = 1 / speed
    most_rad_s = grip_m_s2 * abs(per_speed)
    if speed < KINEMATIC_M_S:
        sin, cos = sin_cos(steer)
        wheelbase_m = chassis.lf + chassis.lr
        yaw_rate = clamp(speed * sin / (cos * wheelbase_m), -most_rad_s, most_rad_s)
        yaw_accel = (accel * sin + speed * turning / cos) / (cos * wheelbase_m)
        slip = slip_rate = 0.0
    else:
        yaw_rate = clamp(yaw_rate, -most_rad_s, most_rad_s)
        front_n_rad, rear_n_rad = _cornering_n_rad(chassis, accel)
        front_n = front_n_rad * (steer - slip - chassis.lf * yaw_rate * per_speed)
        rear_n = rear_n_rad * (chassis.lr * yaw_rate * per_speed - slip)
        yaw_accel = (chassis.lf * front_n - chassis.lr * rear_n) * (1 / chassis.I)
        side_m_s2 = clamp((front_n + rear_n) * (1 / chassis.m), -grip_m_s2, grip_m_s2)
        slip_rate = side_m_s2 * per_speed - yaw_rate
    sin, cos = sin_cos(heading + slip)
    return speed * cos, speed * sin, turning, accel, yaw_rate, yaw_accel, slip_rate


@kernel
def _ahead(state: State, rates: State, seconds: float) -> State:
    return (
        state[0] + rates[0] * seconds,
        state[1] + rates[1] * seconds,
        state[2] + rates[2] * seconds,
        state[3] + rates[3] * seconds,
        state[4] + rates[4] * seconds,
        state[5] + rates[5] * seconds,
        state[6] + rates[6] * seconds,
    )


@kernel
def _stable_steps(session: Record, car: Record, chassis: Record, motor_m_s2: float) -> int:
    """Into how many steps a tick must be cut. Tyres settle the faster, the slower the car is."""
    accel = clamp(motor_m_s2, -chassis.a_max, chassis.a_max)
    later_m_s = car.speed_m_s + accel * session.tick_s
    if max(car.speed_m_s, later_m_s) < KINEMATIC_M_S:
        return 1
    front, rear = _cornering_n_rad(chassis, accel)
    yawing = (front * chassis.lf * chassis.lf + rear * chassis.lr * chassis.lr) / chassis.I
    slowest_m_s = max(min(car.speed_m_s, later_m_s), KINEMATIC_M_S)
    per_tick = max(yawing, (front + rear) / chassis.m) * session.tick_s / slowest_m_s
    return 1 + int(per_tick / (EULER_STABLE if session.euler else RK4_STABLE))


@kernel
def drive(session: Record, car: Record, chassis: Record) -> None:
    """Move a car through one tick as if nothing were in its way."""
    servo_rad_s, motor_m_s2 = _servo_rad_s(car, chassis), _motor_m_s2(car, chassis)
    grip_m_s2 = chassis.mu * GRAVITY_M_S2 if session.grip_limit else math.inf
    steps = _stable_steps(session, car, chassis, motor_m_s2)
    step_s = session.tick_s / steps
    state = (car.x, car.y, car.steer_rad, car.speed_m_s, car.heading, car.yaw_rate, car.slip_rad)
    for _ in range(steps):
        before = probe = state
        for weight, look_ahead in RK4_STAGES:
            rates = _rates(probe, chassis, servo_rad_s, motor_m_s2, grip_m_s2)
            if session.euler:
                state = _ahead(before, rates, step_s)
                break
            state = _ahead(state, rates, weight * step_s)
            probe = _ahead(before, rates, look_ahead * step_s)
    car.x, car.y, car.steer_rad, car.speed_m_s, car.heading, yaw_rate, slip_rad = state
    car.slip_rad = clamp(slip_rad, -MOST_SLIP_RAD, MOST_SLIP_RAD)
    most_rad_s = min(grip_m_s2 / abs(car.speed_m_s), MOST_YAW_RAD_S)
    # In reverse the rate is not a state of its own, and would drift once grip had limited it.
    car.yaw_rate = clamp(
        rates[4] if car.speed_m_s <= -KINEMATIC_M_S else yaw_rate, -most_rad_s, most_rad_s
    )
    car.sin, car.cos = sin_cos(car.heading)
