"""Ball following as a task for learning: each tick costs its squared distance."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from simulation.discipline import Json
from simulation.kernel import kernel
from simulation.learning.task import Feature, tell
from simulation.soccer import learning
from simulation.soccer.following.discipline import CHANNELS, FOLLOWING
from simulation.soccer.following.run import Run, draw, step
from simulation.soccer.following.world import run_outcomes
from simulation.soccer.picture import play_picture
from simulation.world import Outcome


@kernel
def advance(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    run = pinned[0]
    going = step(run, float(actions[0, 0]), float(actions[0, 1]))
    progress = run.progress[0]
    tell(report, 0, (-progress.score, 0.0, 0.0, float(progress.scenario)))
    return going


class Task(learning.Task):
    agent_noun = "robot"
    facts = ("scenario",)
    episode_fact = "scenario"
    advance = advance

    def features(self) -> list[Feature]:
        return self.body_features()

    def start(self, seed: int, setups: Sequence[Json]) -> Run:  # type: ignore[override]
        return FOLLOWING.start(self.venue, self.rules, seed)

    def outcomes(self, state: Run) -> list[Outcome]:  # type: ignore[override]
        return run_outcomes(state)

    def picture(self, state: Run) -> Image:  # type: ignore[override]
        frame = np.zeros((2, len(CHANNELS)), np.int32)
        draw(state, frame)
        progress = state.progress[0]
        scenario = f"Scenario {progress['scenario'] + 1} of {len(state.starts)}"
        return play_picture(self.pitch, frame, scenario, f"Score {progress['score']:.2f}")
