"""The racetrack's part in telemetry and ghost races."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from simulation.racetrack.state import FAILED, GAVE_UP
from simulation.replay import Replay
from simulation.telemetry.analyst import Analyst, Contest, by_name


class RacetrackAnalyst(Analyst):
    most_ghosts = 20
    sensor_units = channel_units = by_name({"column": "x", "row": "y", "cells/move": "vx vy"})

    def contest(self, replays: Sequence[Replay], frames: NDArray[np.int32]) -> Contest:
        """Each run goes through its episodes without waiting for the others. The one that has
        done the most of them leads, and at the end the results decide."""
        shown = replays[0].presentation
        column = {each.name: frames[:, :, at] for at, each in enumerate(shown.channels)}
        is_over = np.arange(len(frames))[:, None] >= [replay.frame_count for replay in replays]
        column["failed"][is_over] = column["crashed"][is_over] = 0

        done = np.where(np.isin(column["state"], (FAILED, GAVE_UP)), -1, column["done"])
        standing = column["total"] - done * 2.0**32
        outcomes = [replay.record.result.results[0].outcome for replay in replays]
        if len(frames) == max(replay.frame_count for replay in replays):
            standing[-1] = [each.score - each.finished * 2.0**32 for each in outcomes]
        column["position"][:] = 1 + (standing[:, :, None] > standing[:, None, :]).sum(axis=2)

        episodes = max(replay.presentation.rules["episodes"] for replay in replays)
        positions = zip(outcomes, column["position"][-1].tolist(), strict=True)
        return Contest(
            rules=shown.rules | {"episodes": episodes},
            frames=frames,
            outcomes=[replace(outcome, position=position) for outcome, position in positions],
            progress={},
        )


ANALYST = RacetrackAnalyst()
