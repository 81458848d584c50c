"""Learns the track on its first lap, then drives a racing line at the limit of the grip that it
found, and overtakes. docs/champion.md describes it.

Units are SI, and left is positive.
"""

import math

from champion_car import clip
from champion_controls import best_gear, controls_memory, operate, pedals, steering_rad
from champion_feel import feel, feel_memory
from champion_line import line_memory, plan
from champion_map import FROM_LINE, is_mapped, map_memory, measure_width, read_map, survey
from champion_passing import UNBOUNDED, corridor
from champion_recovery import is_lost, must_reverse, recovery_memory, reversing, way_back
from champion_scout import ANGLES, look, look_ahead_m, scout, scout_memory
from champion_traffic import traffic_memory, watch

MOST_SIDESTEP = 5.0  # m/s across the road, toward where it wants to be


def begin(info: dict) -> dict:
    return {
        "is_noisy": float(info["rules"]["noise"]),
        "range_m": 100.0 if info["rules"]["preset"] == "2008" else 200.0,
        **controls_memory(info),
        **feel_memory(),
        **recovery_memory(),
        **scout_memory(),
        **traffic_memory(),
        **map_memory(),
        **line_memory(),
    }


def policy(parameters: dict, memory: dict, obs: dict, action: dict) -> None:
    measure_width(memory, obs)
    feel(memory, obs)
    survey(memory, obs)
    plan(parameters, memory)
    if must_reverse(memory, obs):
        steer_rad, accel = reversing(memory, obs)
        brake, gear = 0.0, -1
    else:
        curvature, acceleration = race(parameters, memory, obs)
        if is_lost(memory, obs):
            curvature, speed = way_back(memory, obs)
            acceleration = min(acceleration, 2 * (speed - memory["forward"]))
        gear = best_gear(memory, obs)
        steer_rad = steering_rad(parameters, memory, curvature)
        accel, brake = pedals(parameters, memory, obs, gear, acceleration)
        if memory["forward"] < -1:
            accel, brake = 0.0, 0.4
    operate(memory, action, steer_rad, accel, brake, gear)


def race(parameters: dict, memory: dict, obs: dict) -> tuple[float, float]:
    """The curvature and the acceleration to drive with."""
    speed, offset = max(memory["forward"], 3.0), memory["offset"]
    course = math.atan(memory["leftward"] / speed) - obs["angle"]
    preview_m, slowing = speed * parameters["preview_s"], 0.0
    if is_mapped(memory):
        bend = read_map(memory, memory["bends"], preview_m)
        wanted_m = read_map(memory, memory["line"], 0.0)
        line_course = read_map(memory, memory["courses"], -memory["spacing"] / 2)
        curvature = read_map(memory, memory["curvatures"], preview_m)
        target = read_map(memory, memory["speeds"], 0.0)
        slowing = (target - read_map(memory, memory["speeds"], speed * 0.1)) / 0.1
        lane_target = read_map(memory, memory["lane_speeds"], speed * 0.1)
        offset_gain, course_gain = parameters["offset_gain"], parameters["course_gain"]
        gain = parameters["speed_gain"]
    else:
        look(parameters, memory, obs)
        wanted_m, target = scout(parameters, memory)
        bend, line_course, lane_target = memory["near_bend"], 0.0, target
        curvature = bend / max(1 - bend * offset, 0.5)
        course_gain = 2 * speed / look_ahead_m(parameters, memory)
        offset_gain, gain = (
            course_gain * parameters["scout_offset_gain"],
            parameters["scout_speed_gain"],
        )

    gains = (
        offset_gain / max(speed, 8.0),
        course_gain / max(speed, 8.0),
        min(MOST_SIDESTEP / speed, 0.5),
    )
    curvature += correction(wanted_m - offset, line_course - course, gains)
    astray_m = abs(wanted_m - offset) - parameters["tolerance"]
    most = UNBOUNDED
    if watch(memory, obs):
        low, high, most = corridor(parameters, memory, wanted_m)
        in_lane = bend / max(1 - bend * offset, 0.5)
        if low > -UNBOUNDED:
            curvature = max(curvature, in_lane + correction(low - offset, -course, gains))
        if high < UNBOUNDED:
            curvature = min(curvature, in_lane + correction(high - offset, -course, gains))
        astray_m = max(astray_m, abs(wanted_m - clip(wanted_m, low, high)))

    target += min(lane_target - target, 0.0) * clip(astray_m / parameters["astray"], 0.0, 1.0)
    return curvature, min(gain * (target - speed) - slowing, most)


def correction(offset_error: float, course_error: float, gains: tuple) -> float:
    """The curvature to add, to join a path."""
    offset_gain, course_gain, steepest = gains
    return (clip(offset_error * offset_gain, -steepest, steepest) + course_error) * course_gain


class Controller:
    angles = ANGLES

    def reset(self, info: dict) -> None:
        self.memory = begin(info)
        self.from_line = (
            "distFromStartLine" if info["rules"]["preset"] == "2008" else "distFromStart"
        )

    def act(self, obs: dict) -> dict:
        # Plain Python is several times quicker on lists and floats than on NumPy's.
        plain = {**obs, FROM_LINE: obs[self.from_line]}
        for name in ("track", "opponents", "wheelSpinVel"):
            plain[name] = obs[name].tolist()
        action: dict = {}
        policy(PARAMETERS, self.memory, plain, action)
        return action


# Made by: racecraft train circuit parkland airfield harbour highlands quarry speedway generated:11
#   generated:12 --method champion --set noise=on
PARAMETERS = {
    "cornering": 0.95,
    "downforce": 1.0,
    "bank_trust": 0.8,
    "braking": 1.03,
    "fast_braking": 1.0,
    "sharing": 0.92,
    "margin": 1.5,
    "speed_weight": -0.9,
    "shortness": 2.5,
    "tightness": -0.2,
    "edge_push": 6.0,
    "preview_s": 0.135,
    "offset_gain": 1.8,
    "course_gain": 4.6,
    "speed_gain": 6.0,
    "tolerance": 0.7,
    "astray": 3.0,
    "yaw_gain": 15.0,
    "slide": 0.13,
    "slide_gain": 100.0,
    "lift_from": 1.55,
    "lift_gain": 25.0,
    "front_slip": 0.21,
    "drive_slip": 0.23,
    "drive_slide": 0.25,
    "brake_slip": 0.21,
    "brake_slide": 0.36,
    "scout_look_s": 0.55,
    "scout_margin": 2.5,
    "scout_inside": 100.0,
    "scout_apex": 0.0,
    "scout_wide": 0.3,
    "scout_lane_gain": 0.13,
    "scout_offset_gain": 0.55,
    "scout_speed_gain": 7.0,
    "scout_per_width": 1.0,
    "scout_fast_braking": 0.9,
    "scout_cornering": 1.04,
    "scout_blind_speed": 14.0,
    "scout_braking": 0.8,
    "clearance": 3.3,
    "anticipation_s": 0.5,
    "yielding_s": 1.0,
    "wariness_s": 0.04,
    "foresight_s": 0.8,
    "backing_out": 7.0,
    "resolve": 1.2,
    "squeeze": 2.4,
    "notice_s": 2.5,
    "sidestep": 2.0,
    "headway_s": 0.06,
    "closing": 7.0,
}
