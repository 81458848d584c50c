"""The way to a race's laps and ghost races."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Json
from simulation.replay import Replay
from simulation.telemetry.analyst import Analyst, Contest
from simulation.timing.analysis import ghosts, laps


class RaceAnalyst(Analyst):
    most_ghosts = 20
    series: Mapping[str, Json]  # a lap's charts, each by a channel's name or by `action.NAME`
    ghost_step_m: float  # between the closest points at which ghosts are timed

    def distance_at_line_m(self, replay: Replay, seat: int) -> float:
        """What the car's `distance` reads as it first crosses the start line."""
        return 0.0

    def lap_count(self, replay: Replay, seat: int) -> int:
        return laps.count(replay, seat)

    def lap(self, replay: Replay, seat: int, number: int) -> Json:
        return laps.charts(replay, seat, number, self.distance_at_line_m(replay, seat), self.series)

    def contest(self, replays: Sequence[Replay], frames: NDArray[np.int32]) -> Contest:
        origins_m = np.array([self.distance_at_line_m(replay, 0) for replay in replays])
        return ghosts.contest(replays, frames, origins_m, self.ghost_step_m)
