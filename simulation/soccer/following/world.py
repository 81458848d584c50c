"""Sets a run up on a pitch, and presents it to the match loop."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Outcome
from simulation.learning.pinning import Pin, signature_for
from simulation.soccer import state
from simulation.soccer.following import run as kernels
from simulation.soccer.following.discipline import CHANNELS, SENSORS
from simulation.soccer.following.run import PROGRESS, Run
from simulation.soccer.following.scenarios import starts_on
from simulation.soccer.pitch import Following, Pitch

OBSERVATION = np.dtype([(sensor.name, sensor.dtype, sensor.shape) for sensor in SENSORS])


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
        examples = np.zeros((1, 2), np.int16), np.zeros((2, len(CHANNELS)), np.int32)
        self._pin = Pin(run)
        compiled: Any = kernels.step_and_draw
        self.step: Callable[[NDArray[np.int16], NDArray[np.int32]], bool] = partial(
            compiled.compile(signature_for(run, *examples)), self._pin.address
        )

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
