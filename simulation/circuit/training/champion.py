"""Tunes the champion for pace, with penalties that keep it off the edges and away from cars."""

from typing import Any

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.state import TICK_S
from simulation.training.method import Job, Trained
from simulation.training.policy import Policy
from simulation.training.search import tune
from simulation.training.space import Space, Vector
from simulation.training.trials import Objective, Rollout, Watch

# Where the search starts, then its range.
ALONE = {
    "cornering": (0.9, 0.75, 1.15),
    "downforce": (0.9, 0.6, 1.3),
    "bank_trust": (0.7, 0.4, 1.0),
    "braking": (0.9, 0.7, 1.3),
    "fast_braking": (0.9, 0.6, 1.3),
    "sharing": (0.9, 0.5, 1.2),
    "margin": (1.5, 1.15, 1.9),
    "speed_weight": (0.5, -0.7, 1.7),
    "shortness": (2.0, 0.5, 5.0),
    "tightness": (0.3, -1.0, 1.5),
    "edge_push": (3.0, 1.0, 6.0),
    "preview_s": (0.1, 0.03, 0.17),
    "offset_gain": (1.8, 1.0, 2.6),
    "course_gain": (5.0, 3.0, 7.0),
    "speed_gain": (4.0, 2.0, 8.0),
    "yaw_gain": (15.0, 8.0, 26.0),
    "slide": (0.1, 0.05, 0.17),
    "slide_gain": (100.0, 50.0, 160.0),
    "front_slip": (0.18, 0.12, 0.3),
    "drive_slip": (0.15, 0.08, 0.3),
    "drive_slide": (0.2, 0.12, 0.35),
    "brake_slip": (0.15, 0.08, 0.3),
    "brake_slide": (0.3, 0.15, 0.45),
    "scout_look_s": (0.35, 0.2, 0.55),
    "scout_margin": (2.5, 1.8, 3.5),
    "scout_inside": (100.0, 0.0, 250.0),
    "scout_apex": (20.0, -60.0, 120.0),
    "scout_wide": (0.3, -0.5, 1.2),
    "scout_lane_gain": (0.06, 0.02, 0.15),
    "scout_offset_gain": (0.45, 0.2, 0.7),
    "scout_speed_gain": (7.0, 4.0, 12.0),
    "scout_per_width": (1.0, 0.0, 2.0),
    "scout_fast_braking": (0.8, 0.5, 1.1),
    "scout_cornering": (1.0, 0.85, 1.25),
    "scout_blind_speed": (14.0, 11.0, 18.0),
    "scout_braking": (0.8, 0.6, 1.05),
}
# These move only where there are opponents to show what they do.
IN_TRAFFIC = {
    "tolerance": (0.7, 0.3, 1.2),
    "astray": (3.0, 1.5, 5.0),
    "clearance": (3.3, 2.4, 4.2),
    "anticipation_s": (0.5, 0.0, 1.0),
    "yielding_s": (0.6, 0.0, 1.2),
    "squeeze": (2.4, 1.9, 3.0),
    "notice_s": (2.5, 1.5, 4.0),
    "sidestep": (2.0, 1.0, 3.5),
    "headway_s": (0.06, 0.0, 0.2),
    "closing": (7.0, 3.0, 11.0),
}
SAFE_FROM_EDGE_M = 1.0  # of the car's middle: any nearer, and its side could touch a wall
S_PER_M_S_TOO_NEAR, S_PER_DAMAGE = 5.0, 0.01


def train(job: Job) -> Trained:
    policy = Policy.of_sample(DISCIPLINE, "champion")
    every = ALONE | IN_TRAFFIC
    moving = every if job.settings.opponents or job.settings.coevolution else ALONE
    space = Space.of(
        {name: every[name][0] for name in policy.parameters},
        {name: moving[name][1:] for name in moving},
    )
    watch = Watch(_watch_edges, size=2)
    objective = Objective("Pace with penalties (s/km)", _pace, higher_is_better=False, watch=watch)
    return tune(job, DISCIPLINE, policy, space, objective)


def _watch_edges(obs: Any, tally: Vector, limits: Vector) -> bool:
    """Tallies metre-seconds too near the edge, and a running mean of the road's half width."""
    track = obs["track"]
    if track[0] > 0:
        tally[1] += ((track[0] + track[18]) / 2 - tally[1]) * (0.05 if tally[1] else 1.0)
    too_near_m = SAFE_FROM_EDGE_M - (1 - abs(obs["trackPos"])) * tally[1]
    tally[0] += min(max(too_near_m, 0.0), 2.0) * TICK_S
    return True


def _pace(rollout: Rollout) -> float:
    measures = rollout.outcome.measures
    seconds = rollout.ticks * TICK_S + S_PER_M_S_TOO_NEAR * rollout.tally[0]
    seconds += S_PER_DAMAGE * measures["damage"]
    return float(1000 * seconds / max(measures["distance_m"], 1.0))
