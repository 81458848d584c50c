"""Turns a wanted curvature and acceleration into steering, pedals and a gear.

It steers by the front tyres' force: the wheels point where the axle is going, plus the slip angle
that gives the force. So it never turns them past their grip, and it countersteers by itself.
"""

import math

from champion_car import (
    BRAKE_N_M,
    DRAG,
    FINAL_RATIO,
    FRONT_AXLE_M,
    FULL_BRAKE_N,
    GRAVITY,
    MOST_FORCE,
    RATIOS,
    REAR_AXLE_M,
    SATURATION,
    STIFFNESS,
    WHEEL_RADIUS_M,
    WHEELBASE_M,
    clip,
    engine,
)

STEER_STEP_RAD = 0.125  # the most in a tick
UPSHIFT_RAD_S, DOWNSHIFT_RAD_S = 950.0, 880.0  # the latter in the lower gear
MOST_LIFT = 6.0  # m/s^2
LAUNCH_CLUTCH, LAUNCH_SPEED = 0.66, 12.0
SEAMLESS_CLUTCH = 0.01  # with none at all, a shift cuts the drive


def controls_memory(info: dict) -> dict:
    lock_rad = math.radians(45 if info["rules"]["preset"] == "2008" else 21)
    return {"lock_rad": lock_rad, "steer_rad": 0.0, "front_demand": 0.0, "accel": 0.0, "brake": 0.0}


def rear_slip_angle(memory: dict) -> float:
    """Positive where the tyres push left."""
    return (REAR_AXLE_M * memory["yaw_rate"] - memory["leftward"]) / max(memory["forward"], 4.0)


def tyre_share(along: float, across: float) -> float:
    """Of its grip, along the wheel, at these slips."""
    return STIFFNESS * along / math.sqrt(1 + SATURATION * (along * along + across * across))


def steering_rad(parameters: dict, memory: dict, curvature: float) -> float:
    speed, yaw_rate = max(memory["forward"], 1.0), memory["yaw_rate"]
    front_kg = memory["mass"] * (REAR_AXLE_M / WHEELBASE_M)
    most = max(memory["front_grip_n"], 100.0) / front_kg
    downhill = GRAVITY * memory["bank"]
    wanted = curvature * speed * speed - downhill
    memory["front_demand"] = abs(wanted) / most
    wanted = clip(wanted, -1.1 * most, 1.1 * most)
    force = wanted + parameters["yaw_gain"] * ((wanted + downhill) / speed - yaw_rate)
    slide, allowed = rear_slip_angle(memory), parameters["slide"]
    force -= parameters["slide_gain"] * (slide - clip(slide, -allowed, allowed))

    share = clip(force / most, -1.03, 1.03)
    spins = memory["spins"]
    along = min((spins[0] + spins[1]) * (WHEEL_RADIUS_M[0] / 2) / speed - 1, 0.0)
    slip = share * math.sqrt((1 + SATURATION * along * along) / (1 - share * share / MOST_FORCE**2))
    slip = clip(slip / STIFFNESS, -parameters["front_slip"], parameters["front_slip"])
    by_force = math.atan((memory["leftward"] + FRONT_AXLE_M * yaw_rate) / speed) + slip
    by_geometry = math.atan(WHEELBASE_M * curvature)
    return by_geometry + (by_force - by_geometry) * clip((speed - 4) / 6, 0.0, 1.0)


def pedals(
    parameters: dict, memory: dict, obs: dict, gear: int, wanted: float
) -> tuple[float, float]:
    """Throttle and brake for an acceleration, within what the tyres can give."""
    speed, spins = memory["forward"], memory["spins"]
    over, slide = max(speed, 4.0), abs(rear_slip_angle(memory))
    # Lifting moves load onto front tyres that cannot hold the line.
    lifted = parameters["lift_gain"] * (parameters["lift_from"] - memory["front_demand"])
    if speed > LAUNCH_SPEED:
        wanted = min(wanted, max(lifted, -MOST_LIFT))
    force_n = memory["mass"] * (wanted + GRAVITY * memory["grade"]) + DRAG * speed * speed
    shut, opened = engine(obs["rpm"] / 10)
    gearing = RATIOS[gear + 1] * FINAL_RATIO / WHEEL_RADIUS_M[2]
    if force_n > shut * gearing:
        slip = parameters["drive_slip"] * clip(1 - slide / parameters["drive_slide"], 0.03, 1.0)
        spinning = (spins[2] + spins[3]) * (WHEEL_RADIUS_M[2] / 2) - speed
        most_n = memory["rear_grip_n"] * tyre_share(slip, slide) + 1200 * (slip * over - spinning)
        return clip((min(force_n, most_n) / gearing - shut) / opened, 0.0, 1.0), 0.0

    slip = parameters["brake_slip"] * clip(1 - slide / parameters["brake_slide"], 0.15, 1.0)
    turned = memory["steer_rad"] - (memory["leftward"] + FRONT_AXLE_M * memory["yaw_rate"]) / over
    locking = speed - min(spins[0], spins[1]) * WHEEL_RADIUS_M[0]
    most_n = memory["front_grip_n"] * tyre_share(slip, turned) + 400 * (slip * over - locking)
    most = most_n * WHEEL_RADIUS_M[0] / (2 * BRAKE_N_M[0])
    return 0.0, clip(min((shut * gearing - force_n) / FULL_BRAKE_N, most), 0.0, 1.0)


def best_gear(memory: dict, obs: dict) -> int:
    speed, spins = max(memory["forward"], 0.0), memory["spins"]
    rolling = speed / WHEEL_RADIUS_M[2]
    shaft = clip((spins[2] + spins[3]) / 2, rolling, 1.2 * rolling) * FINAL_RATIO
    gear = max(int(obs["gear"]), 1)
    if gear < 6 and shaft * RATIOS[gear + 1] > UPSHIFT_RAD_S:
        return gear + 1
    if gear > 1 and rolling * FINAL_RATIO * RATIOS[gear] < DOWNSHIFT_RAD_S - 80 * (gear == 2):
        return gear - 1
    return gear


def operate(
    memory: dict, action: dict, steer_rad: float, accel: float, brake: float, gear: int
) -> None:
    """Remember the controls as the car will have them, for `feel`."""
    lock_rad, last_rad = memory["lock_rad"], memory["steer_rad"]
    steer_rad = clip(steer_rad, last_rad - STEER_STEP_RAD, last_rad + STEER_STEP_RAD)
    action["steer"] = steer = math.floor(clip(steer_rad / lock_rad, -1.0, 1.0) * 1000 + 0.5) / 1000
    memory["steer_rad"] = steer * lock_rad
    action["accel"] = memory["accel"] = accel
    action["brake"] = memory["brake"] = brake
    action["gear"] = gear
    action["clutch"] = LAUNCH_CLUTCH if abs(memory["forward"]) < LAUNCH_SPEED else SEAMLESS_CLUTCH
