"""Sets a run up on a pitch, and presents it to the match loop."""

import numpy as np
from numpy.typing import NDArray

from simulation.pinning import world_step
from simulation.records import record_of
from simulation.soccer import state
from simulation.soccer.following import run as kernels
from simulation.soccer.following.discipline import SENSORS
from simulation.soccer.following.run import PROGRESS, Run
from simulation.soccer.following.scenarios import starts_on
from simulation.soccer.pitch import Following, Pitch
from simulation.world import Outcome

OBSERVATION = record_of(SENSORS)


def new_run(pitch: Pitch, task: Following, ticks: int, seed: int) -> Run:
    progress = np.zeros(1, PROGRESS)
    progress["ticks"], progress["scenario_ticks"] = ticks, task.scenario_ticks
    run = Run(
        table=state.new_table(pitch, robots=1),
        starts=np.array(starts_on(pitch, task, seed)),
        progress=progress,
        observations=np.zeros(1, OBSERVATION),
        active=np.ones(1, np.bool_),
    )
    kernels.begin_scenario(run)
    return run


def run_outcomes(run: Run) -> list[Outcome]:
    """One that failed is charged the longest distance that the pitch has, for every tick."""
    progress, pitch, finished = run.progress[0], run.table.pitch[0], bool(run.active[0])
    length, width = 2 * (pitch["half_length"] + pitch["goal_depth"]), 2 * pitch["half_width"]
    worst = progress["ticks"] * (length * length + width * width)
    return [Outcome(float(progress["score"] if finished else worst), 1, finished)]


class FollowingWorld:
    frame_rows = 2

    def __init__(self, run: Run) -> None:
        self.run = run
        self.active = run.active
        self.observations = run.observations.view(np.float64).reshape(1, -1)
        self._scenario = run.progress["scenario"]
        self.step = world_step(kernels.step_and_draw, run)

    @property
    def episode(self) -> int:
        return int(self._scenario[0])

    def draw(self, frame: NDArray[np.int32]) -> None:
        kernels.draw(self.run, frame)

    def retire(self, seat: int) -> None:
        self.active[seat] = False

    def state_bytes(self) -> bytes:
        return self.run.table.bodies.tobytes() + self.run.progress.tobytes()

    def outcomes(self) -> list[Outcome]:
        return run_outcomes(self.run)
