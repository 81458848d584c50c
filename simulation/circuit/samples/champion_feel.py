"""What no sensor gives: the yaw rate, and the road's grip, bank and slope.

The torque on each wheel is known from the pedals, and its slip depends on the yaw rate. A Kalman
filter finds the yaw rate and grip at which the four tyres balance those torques. What the tyres
then leave unexplained of the car's acceleration is gravity.
"""

import math

from champion_car import (
    BRAKE_N_M,
    DRAG,
    DRY_MASS_KG,
    FINAL_RATIO,
    FRONT_AXLE_M,
    GRAVITY,
    LIMITER_RAD_S,
    RATIOS,
    REAR_AXLE_M,
    SATURATION,
    TICK_S,
    TOP_SPEED,
    WHEEL_AHEAD_M,
    WHEEL_LEFT_M,
    WHEEL_RADIUS_M,
    WHEELBASE_M,
    clip,
    engine,
    force_per_slip,
    wheel_grip_n,
)

YAW_DRIFT, GRIP_DRIFT = 0.02, 2e-5  # variances gained in a tick
GRAVITY_SMOOTHING = 0.08


def feel_memory() -> dict:
    at_rest = "forward leftward yaw_rate yaw_doubt turned lean_forward lean_left bank grade"
    return {
        **dict.fromkeys([*at_rest.split(), "front_grip_n", "rear_grip_n"], 0.0),
        "grip": 1.0,
        "grip_doubt": 0.01,
        "mass": DRY_MASS_KG,
        "spins": [0.0] * 4,
    }


def wheel_loads_n(memory: dict, speed: float) -> tuple[float, float, float, float]:
    mass, squared = memory["mass"], speed * speed if speed > 0 else 0.0
    weight = mass * (GRAVITY + speed * memory["yaw_rate"] * memory["bank"]) / WHEELBASE_M
    floor = 1 + 0.375 * min(squared / (TOP_SPEED * TOP_SPEED), 1.0)
    pitch = mass * memory["lean_forward"] * (0.25 / WHEELBASE_M)
    front = (weight * REAR_AXLE_M + (floor + 0.065) * squared - pitch) / 2
    rear = (weight * FRONT_AXLE_M + (floor + 0.895) * squared + pitch) / 2
    roll = mass * memory["lean_left"]
    return front + 0.0643 * roll, front - 0.0643 * roll, rear + 0.0575 * roll, rear - 0.0575 * roll


def wheel_torques(memory: dict, obs: dict) -> tuple[float, float, float, float]:
    """From the engine, through the differential."""
    rad_s, spins = obs["rpm"] / 10, obs["wheelSpinVel"]
    shut, opened = engine(rad_s)
    axle = (shut + opened * memory["accel"]) * RATIOS[int(obs["gear"]) + 1] * FINAL_RATIO
    if rad_s > LIMITER_RAD_S:
        axle = 0.0
    lead = (spins[2] - spins[3]) / (abs(spins[2]) + abs(spins[3]) + 40)
    to_left = abs(axle) * clip(3 * lead, -0.3, 0.3)
    return 0.0, 0.0, axle / 2 - to_left, axle / 2 + to_left


def feel(memory: dict, obs: dict) -> None:
    gained_forward = obs["speedX"] / 3.6 - memory["forward"]
    gained_left = obs["speedY"] / 3.6 - memory["leftward"]
    memory["forward"] += gained_forward
    memory["leftward"] += gained_left
    memory["mass"] = mass = DRY_MASS_KG + obs["fuel"]
    # The wheels last met the road a quarter of a tick ago.
    forward = memory["forward"] - gained_forward / 4
    leftward = memory["leftward"] - gained_left / 4
    last_yaw_rate = memory["yaw_rate"]
    ahead_n, left_n = balance_wheels(memory, obs, forward, leftward)
    yaw_rate = memory["yaw_rate"] * 0.875 + last_yaw_rate * 0.125
    memory["turned"] = yaw_rate * TICK_S
    memory["lean_forward"] += (ahead_n / mass - memory["lean_forward"]) * 0.29
    memory["lean_left"] += (left_n / mass - memory["lean_left"]) * 0.29

    if forward > 8:
        drag = DRAG * (1 + obs["damage"] / 10_000) * forward / mass
        pull_ahead = gained_forward / TICK_S - leftward * yaw_rate - ahead_n / mass + drag * forward
        pull_left = gained_left / TICK_S + forward * yaw_rate - left_n / mass + drag * leftward
        # A blow from another car is no hill.
        memory["grade"] += (
            clip(-pull_ahead / GRAVITY - memory["grade"], -0.2, 0.2) * GRAVITY_SMOOTHING
        )
        bank = (
            memory["bank"]
            + clip(pull_left / GRAVITY - memory["bank"], -0.2, 0.2) * GRAVITY_SMOOTHING
        )
        memory["bank"] = clip(bank, -0.4, 0.4)


def balance_wheels(memory: dict, obs: dict, forward: float, leftward: float) -> tuple[float, float]:
    """Correct the yaw rate and the grip, and give the tyres' force ahead and to the left."""
    yaw_rate, grip, steer_rad = memory["yaw_rate"], memory["grip"], memory["steer_rad"]
    spins, last_spins = obs["wheelSpinVel"], memory["spins"]
    loads_n, torques = wheel_loads_n(memory, forward), wheel_torques(memory, obs)
    ratio = RATIOS[int(obs["gear"]) + 1]
    steer_sin, steer_cos = math.sin(steer_rad), math.cos(steer_rad)
    outer_cos = steer_cos + abs(steer_sin) * (1.68 / WHEELBASE_M)
    outer_scale = 1 / math.sqrt(steer_sin * steer_sin + outer_cos * outer_cos)

    # In a bend, more grip and more bank feel alike. So grip is judged mostly on the straights.
    cornering = memory["lean_left"] * memory["lean_left"] / 9
    grip_drift = GRIP_DRIFT / (1 + cornering * cornering)
    # The normal equations of the two corrections.
    yaw_yaw, grip_grip = 1 / YAW_DRIFT, 1 / min(memory["grip_doubt"] + grip_drift, 0.01)
    yaw_grip = yaw_pull = grip_pull = ahead_n = left_n = front_grip_n = rear_grip_n = 0.0
    for wheel in range(4):
        left_m, ahead_m, radius_m = WHEEL_LEFT_M[wheel], WHEEL_AHEAD_M[wheel], WHEEL_RADIUS_M[wheel]
        grip_n = wheel_grip_n(wheel, loads_n[wheel])
        if wheel >= 2:
            sin, cos, inertia = 0.0, 1.0, 1.29 + 0.25 * ratio * ratio
            rear_grip_n += grip_n
        else:
            sin, cos, inertia = steer_sin, steer_cos, 1.34
            if left_m * steer_rad < 0:
                sin, cos = steer_sin * outer_scale, outer_cos * outer_scale
            front_grip_n += grip_n
        hub_forward, hub_left = forward - yaw_rate * left_m, leftward + yaw_rate * ahead_m
        rolling, sliding = hub_forward * cos + hub_left * sin, hub_left * cos - hub_forward * sin
        spin, over = spins[wheel], max(abs(rolling), 4.0)
        along = (spin * radius_m - rolling) / over
        across = -sliding / max(math.sqrt(rolling * rolling + sliding * sliding), 4.0)
        slip_squared = along * along + across * across
        per_slip_n = grip_n * force_per_slip(math.sqrt(slip_squared))
        ahead_n += per_slip_n * (along * cos - across * sin)
        left_n += per_slip_n * (along * sin + across * cos)

        braking = BRAKE_N_M[wheel] * memory["brake"]
        spinning_up_n = inertia * (spin - last_spins[wheel]) / (TICK_S * radius_m)
        last_spins[wheel] = spin
        if spin == 0 and braking > 0:
            continue  # a locked wheel takes any torque
        known_n = (torques[wheel] - (braking if spin > 0 else -braking)) / radius_m - spinning_up_n
        is_off = abs(memory["offset"] + left_m) > memory["half_width"]
        doubt_n = 30 + abs(known_n) * (0.4 if is_off else 0.03) + 0.6 * abs(spinning_up_n)
        weight = 1 / (doubt_n * doubt_n)
        steepness = 1 - SATURATION * along * along / (1 + SATURATION * slip_squared)
        by_yaw = grip * per_slip_n * steepness * (left_m * cos - ahead_m * sin) / over
        by_grip = per_slip_n * along
        error_n = known_n - grip * by_grip
        yaw_yaw += weight * by_yaw * by_yaw
        yaw_pull += weight * by_yaw * error_n
        if abs(known_n) > 500:  # less says more of the model's errors than of the road
            yaw_grip += weight * by_yaw * by_grip
            grip_grip += weight * by_grip * by_grip
            grip_pull += weight * by_grip * error_n

    scale = 1 / (yaw_yaw * grip_grip - yaw_grip * yaw_grip)
    yaw_rate += clip((yaw_pull * grip_grip - grip_pull * yaw_grip) * scale, -0.5, 0.5)
    grip += clip((grip_pull * yaw_yaw - yaw_pull * yaw_grip) * scale, -0.03, 0.03)
    grip = clip(grip, 0.3, 2.0)
    memory["yaw_rate"], memory["yaw_doubt"] = clip(yaw_rate, -5.0, 5.0), grip_grip * scale
    memory["grip"], memory["grip_doubt"] = grip, yaw_yaw * scale
    memory["front_grip_n"], memory["rear_grip_n"] = front_grip_n * grip, rear_grip_n * grip
    return ahead_n * grip, left_n * grip
