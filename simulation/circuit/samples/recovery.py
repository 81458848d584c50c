"""The three ways out of trouble of Kinnaird-Heether and Reynolds (WCCI 2008). Being stuck comes
first, then facing the wrong way, then being off the road."""

import math

from driving import clamp, first_memory, steer

STUCK_M = 0.02  # in a tick
STUCK_TICKS = 60
REVERSE_TICKS = 90
REVERSE_SPEED = 15.0
TURNING_SPEED = 15.0
OFF_ROAD_SPEED = 40.0
REJOINING_RAD = 0.5  # to the road's direction


def memory_for_recovery(info: dict) -> dict:
    return first_memory(info) | {"still_ticks": 0, "reverse_ticks": 0}


def recovers(memory: dict, obs: dict, action: dict) -> bool:
    """Whether it has taken over the wheel and the pedals. To back out, it takes the gear too."""
    angle, position = obs["angle"], obs["trackPos"]
    to_road = angle - clamp(position / 2, -REJOINING_RAD, REJOINING_RAD)
    if is_backing_out(memory, obs):
        action["gear"] = -1.0
        creep(memory, action, -to_road, REVERSE_SPEED + obs["speedX"])
    elif abs(angle) > math.pi / 2:
        creep(memory, action, angle, TURNING_SPEED - obs["speedX"])
    elif abs(position) > 1:
        creep(memory, action, to_road, OFF_ROAD_SPEED - obs["speedX"])
    else:
        return False
    return True


def is_backing_out(memory: dict, obs: dict) -> bool:
    if memory["reverse_ticks"] > 0:
        memory["reverse_ticks"] -= 1
        return True
    moved_m = abs(obs["speedX"]) / 3.6 / 50
    memory["still_ticks"] = memory["still_ticks"] + 1 if moved_m < STUCK_M else 0
    if memory["still_ticks"] > STUCK_TICKS:
        memory["still_ticks"], memory["reverse_ticks"] = 0, REVERSE_TICKS
    return False


def creep(memory: dict, action: dict, left_rad: float, speed_lacking: float) -> None:
    """With light feet, since grass has little grip."""
    steer(memory, action, left_rad)
    action["accel"] = clamp(speed_lacking / 20, 0.0, 0.6)
    action["brake"] = clamp(-speed_lacking / 40, 0.0, 0.3)
