"""Learns the track on its first lap, then drives a racing line at the limit of the grip that it
found, and overtakes. docs/reference/champion.md describes it.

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
SOON_S = 0.1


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
    if is_mapped(memory):
        path, speeds, gains = by_the_map(parameters, memory, speed)
    else:
        look(parameters, memory, obs)
        path, speeds, gains = by_sight(parameters, memory, speed)
    wanted_m, wanted_course, curvature, bend = path
    target, lane_target, slowing = speeds
    offset_gain, course_gain, speed_gain = gains

    over = max(speed, 8.0)
    joining = offset_gain / over, course_gain / over, min(MOST_SIDESTEP / speed, 0.5)
    curvature += correction(wanted_m - offset, wanted_course - course, joining)
    astray_m, most = abs(wanted_m - offset) - parameters["tolerance"], UNBOUNDED
    if watch(memory, obs):
        low, high, most = corridor(parameters, memory, wanted_m)
        in_lane = lane_curvature(bend, offset)
        if low > -UNBOUNDED:
            curvature = max(curvature, in_lane + correction(low - offset, -course, joining))
        if high < UNBOUNDED:
            curvature = min(curvature, in_lane + correction(high - offset, -course, joining))
        astray_m = max(astray_m, abs(wanted_m - clip(wanted_m, low, high)))

    # Away from the line, bends are as tight as the road makes them.
    target += min(lane_target - target, 0.0) * clip(astray_m / parameters["astray"], 0.0, 1.0)
    return curvature, min(speed_gain * (target - speed) - slowing, most)


def by_the_map(parameters: dict, memory: dict, speed: float) -> tuple[tuple, tuple, tuple]:
    """The path: its offset, course and curvature, and the centreline's bend. The speeds: on it, in
    a lane, and how fast the first falls. The gains: for errors of offset, course and speed."""
    preview_m, soon_m = speed * parameters["preview_s"], speed * SOON_S
    path = (
        read_map(memory, memory["line"], 0.0),
        read_map(memory, memory["courses"], -memory["spacing"] / 2),
        read_map(memory, memory["curvatures"], preview_m),
        read_map(memory, memory["bends"], preview_m),
    )
    target = read_map(memory, memory["speeds"], 0.0)
    slowing = (target - read_map(memory, memory["speeds"], soon_m)) / SOON_S
    speeds = target, read_map(memory, memory["lane_speeds"], soon_m), slowing
    gains = parameters["offset_gain"], parameters["course_gain"], parameters["speed_gain"]
    return path, speeds, gains


def by_sight(parameters: dict, memory: dict, speed: float) -> tuple[tuple, tuple, tuple]:
    """As `by_the_map`. These gains pursue a point on the road ahead, which cuts corners."""
    lane_m, target = scout(parameters, memory)
    bend = memory["near_bend"]
    path = lane_m, 0.0, lane_curvature(bend, memory["offset"]), bend
    course_gain = 2 * speed / look_ahead_m(parameters, memory)
    offset_gain = course_gain * parameters["scout_offset_gain"]
    return path, (target, target, 0.0), (offset_gain, course_gain, parameters["scout_speed_gain"])


def lane_curvature(bend: float, offset_m: float) -> float:
    return bend / max(1 - bend * offset_m, 0.5)


def correction(offset_error: float, course_error: float, joining: tuple) -> float:
    """The curvature to add, to join a path."""
    offset_gain, course_gain, steepest = joining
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
    "cornering": 1.00261,
    "downforce": 1.08359,
    "bank_trust": 0.8252,
    "braking": 0.96936,
    "fast_braking": 1.06775,
    "sharing": 0.84654,
    "margin": 1.3515,
    "speed_weight": -1.2906,
    "shortness": 5.0844,
    "tightness": 0.2444,
    "edge_push": 9.5126,
    "preview_s": 0.08144,
    "offset_gain": 2.047,
    "course_gain": 4.3202,
    "speed_gain": 10.9174,
    "tolerance": 0.7,
    "astray": 3,
    "yaw_gain": 21.008,
    "slide": 0.159136,
    "slide_gain": 61.1,
    "lift_from": 1.59256,
    "lift_gain": 49.895,
    "front_slip": 0.29008,
    "drive_slip": 0.34465,
    "drive_slide": 0.41746,
    "brake_slip": 0.23778,
    "brake_slide": 0.44055,
    "scout_look_s": 0.55,
    "scout_margin": 2.5179,
    "scout_inside": 207.51,
    "scout_apex": -69.94,
    "scout_wide": 0.53246,
    "scout_lane_gain": 0.2451,
    "scout_offset_gain": 0.57724,
    "scout_speed_gain": 4.9843,
    "scout_fast_braking": 1.09839,
    "scout_cornering": 1.11984,
    "scout_blind_speed": 13.2221,
    "scout_braking": 0.87653,
    "clearance": 4,
    "anticipation_s": 0.2,
    "yielding_s": 1.2,
    "wariness_s": 0.03,
    "foresight_s": 0.3,
    "backing_out": 7,
    "resolve": 1.2,
    "pushed_margin": 1.2,
    "most_doubt": 0.5,
    "squeeze": 2.4,
    "notice_s": 2.5,
    "sidestep": 1.9,
    "headway_s": 0.02,
    "closing": 7,
}  # fmt: skip
