"""A match's events, found with NumPy alone. docs/reference/stream.md lists the kinds."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from simulation.events import UNEXPLAINED, Event, EventFinder
from simulation.racetrack.state import FAILED, FINISHED, GAVE_UP, OUT_OF_MOVES
from simulation.results import Presentation

MOST_CRASHES = 3  # that are told of one car in one episode; a learner has hundreds


class EpisodeEvents(EventFinder):
    def __init__(self, presentation: Presentation) -> None:
        self._names = [channel.name for channel in presentation.channels]
        self._is_series = presentation.rules["episodes"] > 1
        self._tick = 0
        self._states = np.zeros((1, presentation.frame_rows), np.int32)
        self._crashes: Counter[tuple[int, int]] = Counter()
        self._fewest_moves = math.inf

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        crashed, states = (frames[:, :, self._names.index(it)] for it in ("crashed", "state"))
        has_changed = np.diff(states, axis=0, prepend=self._states) != 0
        events = []
        for row, seat in np.argwhere(has_changed | (crashed != 0)).tolist():
            car = dict(zip(self._names, frames[row, seat].tolist(), strict=True))
            found = [*self._crash(car, seat)]
            if has_changed[row, seat]:
                found += self._stop(car, verdicts.get(seat, UNEXPLAINED))
            events += [Event(self._tick + row, kind, (seat,), facts) for kind, facts in found]
        self._tick += len(frames)
        self._states = states[-1:].copy()
        return events

    def _crash(self, car: dict[str, int], seat: int) -> Iterator[tuple[str, dict[str, object]]]:
        if car["crashed"] and self._crashes[seat, car["episode"]] < MOST_CRASHES:
            self._crashes[seat, car["episode"]] += 1
            yield "crash", {"episode": car["episode"] + 1, "x": car["hit_x"], "y": car["hit_y"]}

    def _stop(self, car: dict[str, int], verdict: str) -> Iterator[tuple[str, dict[str, object]]]:
        episode, moves = car["episode"] + 1, car["moves"]
        if car["state"] == FINISHED:
            is_best = self._is_series and moves < self._fewest_moves
            self._fewest_moves = min(moves, self._fewest_moves)
            yield "finish", {"episode": episode, "moves": moves, "is_best": is_best}
        elif car["state"] == OUT_OF_MOVES:
            yield "out_of_moves", {"episode": episode}
        elif car["state"] == GAVE_UP:
            yield "retirement", {"why": "Ran out of moves too often"}
        elif car["state"] == FAILED:
            yield "retirement", {"why": verdict}
