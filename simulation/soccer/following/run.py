"""A run through the scenarios, tick by tick."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.portable_math import nearest
from simulation.records import Records
from simulation.soccer.physics import advance, place
from simulation.soccer.state import MILLI, TICKS_PER_S, Table
from simulation.soccer.views import draw_body, sense_ball, sense_robot

ROBOT, BALL = range(2)
PROGRESS = np.dtype(
    [
        *((name, "i8") for name in ("tick", "ticks", "scenario", "scenario_ticks")),
        ("score", "f8"),
    ]
)


class Run(NamedTuple):
    table: Table
    starts: NDArray[np.float64]  # by scenario: the robot's x, y and heading, and the ball's x and y
    progress: Records  # one PROGRESS
    observations: Records
    active: NDArray[np.bool_]


@kernel
def begin_scenario(run: Run) -> None:
    progress = run.progress[0]
    progress.scenario = progress.tick // progress.scenario_ticks
    start = run.starts[progress.scenario]
    place(run.table.bodies[ROBOT], start[0], start[1], start[2])
    place(run.table.bodies[BALL], start[3], start[4], 0.0)
    _observe(run)


@kernel
def step(run: Run, left: float, right: float) -> bool:
    """False when that tick was the last."""
    progress, robot, ball = run.progress[0], run.table.bodies[ROBOT], run.table.bodies[BALL]
    robot.left, robot.right = left, right
    advance(run.table)
    dx, dy = ball.x - robot.x, ball.y - robot.y
    progress.score += dx * dx + dy * dy
    progress.tick += 1
    going = progress.tick < progress.ticks and run.active[0]
    if going and progress.tick % progress.scenario_ticks == 0:
        begin_scenario(run)
    else:
        _observe(run)
    return going


@kernel
def draw(run: Run, frame: NDArray[np.int32]) -> None:
    progress = run.progress[0]
    for row in range(len(frame)):
        draw_body(frame[row], run.table.bodies[row], 1)
    frame[BALL, 3], frame[BALL, 4] = progress.tick, progress.scenario
    frame[BALL, 5], frame[BALL, 6] = nearest(progress.score * MILLI), not run.active[0]


@kernel
def step_and_draw(pinned: tuple[Run], actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
    going = step(pinned[0], float(actions[0, 0]), float(actions[0, 1]))
    draw(pinned[0], frame)
    return going


@kernel
def _observe(run: Run) -> None:
    progress, seen = run.progress[0], run.observations[0]
    sense_ball(seen.ball, run.table.bodies[BALL], 1)
    sense_robot(seen.team[0], run.table.bodies[ROBOT], 1)
    seen.time = (progress.tick - progress.scenario * progress.scenario_ticks) / TICKS_PER_S
