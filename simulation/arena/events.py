"""A match's events, found with NumPy alone. docs/reference/stream.md lists the kinds."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from simulation.arena.state import FAILED, TICKS_PER_S
from simulation.events import UNEXPLAINED, Event, EventFinder
from simulation.results import Presentation

_WATCHED = ("pyramids", "cubes", "state")


class LifeEvents(EventFinder):
    def __init__(self, presentation: Presentation) -> None:
        names, scene = [channel.name for channel in presentation.channels], presentation.scene
        self._watched, self._lived = [names.index(it) for it in _WATCHED], names.index("lived")
        self._items = ("pyramid", scene["reward_s"]), ("cube", -scene["penalty_s"])
        self._seats = len(presentation.names)
        self._tick = 0
        self._last = np.zeros((1, self._seats, len(_WATCHED)), np.int32)

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        watched = frames[:, : self._seats, self._watched]
        changes = np.diff(watched, axis=0, prepend=self._last)
        events = []
        for row, seat, column in np.argwhere(changes).tolist():
            if column < len(self._items):
                kind, seconds = self._items[column]
                facts = {"seconds": seconds * int(changes[row, seat, column])}
            elif watched[row, seat, column] == FAILED:
                kind, facts = "retirement", {"why": verdicts.get(seat, UNEXPLAINED)}
            else:
                lived = int(frames[row, seat, self._lived])
                kind, facts = "death", {"seconds": lived / TICKS_PER_S}
            events.append(Event(self._tick + row, kind, (seat,), facts))
        self._tick += len(frames)
        self._last = watched[-1:]
        return events
