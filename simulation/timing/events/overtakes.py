"""Overtakes."""

from collections.abc import Iterator

import numpy as np

from simulation.events import Event
from simulation.results import Presentation
from simulation.timing.events.stretch import Floats, Stretch


class Overtakes:
    """A car has passed another once it is a whole length ahead, so side by side is no news.
    Distances are counted from the start, so lapping is none either."""

    def __init__(self, presentation: Presentation, grid_m: Floats) -> None:
        self._clear_m = presentation.scene["car"]["length_m"]
        # A timed run is ranked by distance driven, which is not the order on the road.
        self._is_for_position = bool(presentation.rules["laps"])
        one, other = np.triu_indices(len(grid_m), 1)
        is_ahead = grid_m[one] <= grid_m[other]
        self._ahead = np.where(is_ahead, one, other)
        self._behind = np.where(is_ahead, other, one)

    def find(self, stretch: Stretch, progress_m: Floats) -> Iterator[Event]:
        gains_m = progress_m[:, self._behind] - progress_m[:, self._ahead]
        for pair in np.flatnonzero((gains_m > self._clear_m).any(axis=0)):
            gain_m, row = gains_m[:, pair], 0
            while (clear := np.flatnonzero(gain_m[row:] > self._clear_m)).size:
                row += int(clear[0])
                seat, passed = int(self._behind[pair]), int(self._ahead[pair])
                self._ahead[pair], self._behind[pair], gain_m = seat, passed, -gain_m
                if stretch.is_racing[row, seat] and stretch.is_racing[row, passed]:
                    position = int(stretch.steps("position")[row, seat])
                    facts = {"position": position} if self._is_for_position else {}
                    yield Event(stretch.tick + row, "overtake", (seat, passed), facts)
