"""All the events of a race."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.events.incidents import Incidents
from simulation.circuit.events.laps import Laps
from simulation.circuit.events.overtakes import Overtakes
from simulation.circuit.events.run import Run, behind_line_m, cells
from simulation.circuit.state import FINISHED, RETIREMENTS
from simulation.events import Event, EventFinder
from simulation.results import Presentation


class RaceEvents(EventFinder):
    _last_frame: NDArray[np.int32]

    def __init__(self, presentation: Presentation) -> None:
        self._presentation = presentation
        self._laps = Laps(presentation)
        self._incidents = Incidents(presentation)
        self._last_tick = -1

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        if self._last_tick < 0:
            self._line_up(frames[:1])
        run = Run(self._presentation, np.concatenate([self._last_frame, frames]), self._last_tick)
        self._last_frame = frames[-1:].copy()
        self._last_tick += len(frames)
        progress_m = run.values("distance") - self._grid_m
        found = [
            *self._incidents.contacts(run),
            *self._incidents.spins(run),
            *self._overtakes.find(run, progress_m),
            *self._laps.find(run, progress_m),
            *_stops(run, verdicts),
        ]
        return sorted(found, key=lambda event: event.tick)

    def _line_up(self, first_frame: NDArray[np.int32]) -> None:
        grid = Run(self._presentation, first_frame, 0)
        scene = self._presentation.scene
        self._grid_m = behind_line_m(scene, grid.values("x")[0], grid.values("y")[0])
        self._overtakes = Overtakes(self._presentation, self._grid_m)
        self._last_frame = first_frame


def _stops(run: Run, verdicts: Mapping[int, str]) -> Iterator[Event]:
    for row, seat in cells(run.is_racing[:-1] & ~run.is_racing[1:]):
        state = int(run.steps("state")[row, seat])
        if state == FINISHED:
            position = int(run.steps("position")[row, seat])
            yield Event(run.tick + row, "finish", (seat,), {"position": position})
        else:
            why = RETIREMENTS.get(state) or verdicts.get(seat, "Controller failed")
            yield Event(run.tick + row, "retirement", (seat,), {"why": why})
