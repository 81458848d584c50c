"""All the events of a race."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from simulation.events import UNEXPLAINED, Event, EventFinder
from simulation.results import Presentation
from simulation.timing.events.incidents import Incidents
from simulation.timing.events.laps import Laps
from simulation.timing.events.overtakes import Overtakes
from simulation.timing.events.stretch import Floats, Stretch, cells
from simulation.timing.state import FINISHED


class RaceEvents(EventFinder):
    """`retirements` says by state why the rules took a car out. The cars stand until `start_s`."""

    _last_frame: NDArray[np.int32]

    def __init__(
        self, presentation: Presentation, retirements: Mapping[int, str], start_s: float = 0.0
    ) -> None:
        self._retirements = retirements
        self._presentation = presentation
        self._laps = Laps(presentation, start_s)
        self._incidents = Incidents(presentation)
        self._last_tick = -1

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        if self._last_tick < 0:
            self._line_up(frames[:1])
        stretch = Stretch(
            self._presentation, np.concatenate([self._last_frame, frames]), self._last_tick
        )
        self._last_frame = frames[-1:].copy()
        self._last_tick += len(frames)
        progress_m = stretch.values("distance") - self._origin_m
        found = [
            *self._mishaps(stretch),
            *self._overtakes.find(stretch, progress_m),
            *self._laps.find(stretch, progress_m),
            *_stops(stretch, self._retirements, verdicts),
        ]
        return sorted(found, key=lambda event: event.tick)

    def _mishaps(self, stretch: Stretch) -> Iterable[Event]:
        return self._incidents.contacts(stretch)

    def _distance_at_line_m(self, grid: Stretch) -> Floats:
        """What each car's `distance` reads as it first crosses the start line."""
        return np.zeros(self._presentation.frame_rows)

    def _line_up(self, first_frame: NDArray[np.int32]) -> None:
        grid = Stretch(self._presentation, first_frame, 0)
        self._origin_m = self._distance_at_line_m(grid)
        behind_line_m = self._origin_m - grid.values("distance")[0]
        self._overtakes = Overtakes(self._presentation, behind_line_m)
        self._last_frame = first_frame


def _stops(
    stretch: Stretch, retirements: Mapping[int, str], verdicts: Mapping[int, str]
) -> Iterator[Event]:
    for row, seat in cells(stretch.is_racing[:-1] & ~stretch.is_racing[1:]):
        state = int(stretch.steps("state")[row, seat])
        if state == FINISHED:
            position = int(stretch.steps("position")[row, seat])
            yield Event(stretch.tick + row, "finish", (seat,), {"position": position})
        else:
            why = retirements.get(state) or verdicts.get(seat, UNEXPLAINED)
            yield Event(stretch.tick + row, "retirement", (seat,), {"why": why})
