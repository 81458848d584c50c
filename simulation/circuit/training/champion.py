"""Tunes the champion for pace, with penalties that keep it off the edges and away from cars."""

import math
from typing import Any

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.state import TICK_S
from simulation.training.method import Job, Trained
from simulation.training.policy import Policy
from simulation.training.search import tune
from simulation.training.space import Space, Vector
from simulation.training.trials import Objective, Rollout, Watch

# Where the search starts, then its range. The ranges stop at what the car can hold for a long bend:
# beyond them it gains on a few tracks and leaves the road on others.
ALONE = {
    "cornering": (0.96, 0.85, 1.01),
    "downforce": (1.0, 0.8, 1.1),
    "bank_trust": (0.85, 0.5, 1.0),
    "braking": (1.03, 0.85, 1.25),
    "fast_braking": (1.0, 0.8, 1.25),
    "sharing": (1.0, 0.7, 1.3),
    "margin": (1.5, 1.35, 1.9),
    "speed_weight": (-0.9, -1.8, 0.3),
    "shortness": (2.5, 0.5, 6.0),
    "tightness": (-0.2, -1.0, 0.8),
    "edge_push": (6.0, 2.0, 12.0),
    "preview_s": (0.135, 0.08, 0.19),
    "offset_gain": (2.1, 1.2, 2.8),
    "course_gain": (4.6, 3.0, 6.5),
    "speed_gain": (7.5, 4.0, 11.0),
    "yaw_gain": (15.0, 8.0, 26.0),
    "slide": (0.13, 0.07, 0.17),
    "slide_gain": (100.0, 50.0, 160.0),
    "lift_from": (1.45, 1.1, 1.6),
    "lift_gain": (25.0, 10.0, 50.0),
    "front_slip": (0.23, 0.15, 0.3),
    "drive_slip": (0.23, 0.12, 0.35),
    "drive_slide": (0.3, 0.18, 0.42),
    "brake_slip": (0.21, 0.14, 0.3),
    "brake_slide": (0.4, 0.3, 0.5),
    "scout_look_s": (0.48, 0.3, 0.55),
    "scout_margin": (2.7, 2.3, 3.5),
    "scout_inside": (100.0, 0.0, 250.0),
    "scout_apex": (0.0, -70.0, 70.0),
    "scout_wide": (0.3, -0.2, 0.8),
    "scout_lane_gain": (0.16, 0.05, 0.25),
    "scout_offset_gain": (0.55, 0.35, 0.75),
    "scout_speed_gain": (7.0, 4.0, 12.0),
    "scout_fast_braking": (0.95, 0.7, 1.1),
    "scout_cornering": (1.05, 0.92, 1.12),
    "scout_blind_speed": (13.5, 12.0, 15.0),
    "scout_braking": (0.8, 0.68, 0.9),
}
# These move only where there are opponents to show what they do.
IN_TRAFFIC = {
    "tolerance": (0.7, 0.3, 1.2),
    "astray": (3.0, 1.5, 5.0),
    "clearance": (4.0, 2.6, 4.8),
    "anticipation_s": (0.2, 0.0, 0.6),
    "yielding_s": (1.2, 0.0, 2.0),
    "wariness_s": (0.03, 0.0, 0.08),
    "foresight_s": (0.3, 0.0, 1.0),
    "backing_out": (7.0, -5.0, 15.0),
    "resolve": (1.2, 0.3, 2.5),
    "pushed_margin": (1.2, 1.0, 1.8),
    "most_doubt": (0.5, 0.2, 2.0),
    "squeeze": (2.4, 1.9, 3.0),
    "notice_s": (2.5, 1.5, 4.0),
    "sidestep": (1.9, 1.0, 3.0),
    "headway_s": (0.02, 0.0, 0.1),
    "closing": (7.0, 3.0, 11.0),
}
SAFE_FROM_EDGE_M = 1.0  # of the car's middle: any nearer, and its side could touch a wall
S_PER_M_S_TOO_NEAR, S_PER_DAMAGE = 5.0, 0.01
TOO_NEAR_M_S, HALF_WIDTH_M, LAPS, LAP_TIME_S = range(4)  # the tally


def train(job: Job) -> Trained:
    policy = Policy.of_sample(DISCIPLINE, "champion")
    every = ALONE | IN_TRAFFIC
    moving = every if job.settings.opponents or job.settings.coevolution else ALONE
    space = Space.of(
        {name: every[name][0] for name in policy.parameters},
        {name: moving[name][1:] for name in moving},
    )
    watch = Watch(_watch_edges, size=4, limits=(job.rules["laps"] or math.inf,))
    objective = Objective("Pace with penalties (s/km)", _pace, higher_is_better=False, watch=watch)
    return tune(job, DISCIPLINE, policy, space, objective)


def _watch_edges(obs: Any, tally: Vector, limits: Vector) -> bool:
    """Until it has driven its laps: a car that has finished parks wherever it happens to."""
    track, half_width_m = obs["track"], tally[HALF_WIDTH_M]
    if track[0] > 0:
        gain = 0.05 if half_width_m else 1.0
        tally[HALF_WIDTH_M] += ((track[0] + track[18]) / 2 - half_width_m) * gain
    too_near_m = SAFE_FROM_EDGE_M - (1 - abs(obs["trackPos"])) * tally[HALF_WIDTH_M]
    tally[TOO_NEAR_M_S] += min(max(too_near_m, 0.0), 2.0) * TICK_S
    tally[LAPS] += obs["curLapTime"] < tally[LAP_TIME_S] - 1
    tally[LAP_TIME_S] = obs["curLapTime"]
    return bool(tally[LAPS] < limits[0])


def _pace(rollout: Rollout) -> float:
    measures = rollout.outcome.measures
    seconds = rollout.ticks * TICK_S + S_PER_M_S_TOO_NEAR * rollout.tally[TOO_NEAR_M_S]
    seconds += S_PER_DAMAGE * measures["damage"]
    return float(1000 * seconds / max(measures["distance_m"], 1.0))
