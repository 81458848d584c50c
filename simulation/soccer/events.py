"""A match's events, found with NumPy alone. docs/reference/stream.md lists the kinds."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.events import UNEXPLAINED, Event, EventFinder
from simulation.results import Presentation
from simulation.soccer import state

HEAT_CELL_M = 0.05
HEAT_TICKS = state.TICKS_PER_S

_WATCHED = ("goals_0", "goals_1", "period", "call", "stopped", "placed", "forfeited")
_Row = dict[str, int]
_Found = tuple[str, tuple[int, ...], dict[str, Any]]


class MatchEvents(EventFinder):
    def __init__(self, presentation: Presentation) -> None:
        self._changes = _Changes(presentation, _WATCHED)
        self._heat = _Heat(presentation)

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        events = []
        for tick, before, ball in self._changes.find(frames[:, -1]):
            found = [*_goals(before, ball), *_calls(before, ball)]
            for seat in range(2):
                if (ball["forfeited"] & ~before["forfeited"]) >> seat & 1:
                    found.append(("forfeit", (seat,), {"why": verdicts.get(seat, UNEXPLAINED)}))
            events += [Event(tick, *each) for each in found]
        return sorted([*events, *self._heat.find(frames)], key=lambda event: event.tick)


class FollowingEvents(EventFinder):
    """Each seat has a robot's row and then a ball's. Only ghosts make more than one seat."""

    def __init__(self, presentation: Presentation) -> None:
        self._seats = [_Changes(presentation, ("placed", "forfeited")) for _ in presentation.names]

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        events = {}
        for seat, changes in enumerate(self._seats):
            for tick, _, ball in changes.find(frames[:, 2 * seat + 1]):
                if ball["forfeited"]:
                    why = verdicts.get(seat, UNEXPLAINED)
                    events[tick, seat] = Event(tick, "retirement", (seat,), {"why": why})
                else:  # told once for all seats
                    events[tick, -1] = Event(tick, "scenario", (), {"number": ball["placed"] + 1})
        return [events[key] for key in sorted(events)]


class _Changes:
    """Follows a ball's row, and gives it before and after each change in some of its channels."""

    def __init__(self, presentation: Presentation, watched: Sequence[str]) -> None:
        self._names = [channel.name for channel in presentation.channels]
        self._watched = [self._names.index(name) for name in watched]
        self._tick = 0
        self._last = np.zeros((1, len(self._names)), np.int32)

    def find(self, rows: NDArray[np.int32]) -> Iterator[tuple[int, _Row, _Row]]:
        first, self._tick = self._tick, self._tick + len(rows)
        rows = np.concatenate([self._last, rows])
        self._last = rows[-1:]
        for at in np.flatnonzero(np.diff(rows[:, self._watched], axis=0).any(axis=1)).tolist():
            before, after = (
                dict(zip(self._names, row, strict=True)) for row in rows[at : at + 2].tolist()
            )
            yield first + at, before, after


def _goals(before: _Row, ball: _Row) -> Iterator[_Found]:
    """They are read from the score, since the end of a half overrides a call on the same tick."""
    for seat in range(2):
        if ball[f"goals_{seat}"] > before[f"goals_{seat}"] and not ball["forfeited"]:
            toucher, robot = divmod(ball["last_touch"], state.TEAM)
            facts = {
                "score": [ball["goals_0"], ball["goals_1"]],
                "robot": robot + 1 if toucher == seat else None,
                "is_own_goal": toucher == 1 - seat,
            }
            yield "goal", (seat,), facts
    if before["period"] == state.SHOOT_OUT and before["call"] == state.PENALTY != ball["call"]:
        taker, score = before["awarded"], [ball["shootout_0"], ball["shootout_1"]]
        is_in = score[taker] > before[f"shootout_{taker}"]
        yield "kick", (taker,), {"is_in": is_in, "score": score}


def _calls(before: _Row, ball: _Row) -> Iterator[_Found]:
    call, is_new = ball["call"], ball["call"] != before["call"]
    if ball["period"] != before["period"]:
        yield "period", (), {"period": ball["period"], "score": [ball["goals_0"], ball["goals_1"]]}
    elif call == state.KICK_OFF and ball["placed"] != before["placed"]:
        yield "kick_off", (ball["awarded"],), {}
    elif ball["period"] == state.SHOOT_OUT:
        if call == state.PENALTY and is_new:
            yield "to_kick", (ball["awarded"],), {}
    elif ball["stopped"] and not before["stopped"]:
        if call == state.FREE_BALL:
            yield "free_ball", (), {}
        elif call == state.PENALTY:
            yield "penalty", (ball["awarded"], 1 - ball["awarded"]), {}


class _Heat:
    """Tells each second which cells the ball and each team were in, while the ball was in play.
    So a viewer has the whole match's heat map without its frames, however late it joins."""

    def __init__(self, presentation: Presentation) -> None:
        names, pitch = [it.name for it in presentation.channels], presentation.scene["pitch"]
        self._place = [names.index("x"), names.index("y")]
        self._stopped = names.index("stopped")
        sides_m = pitch["length_m"], pitch["width_m"]
        self._shape = np.array([ceil(side / HEAT_CELL_M - 1e-9) for side in sides_m])
        self._told = 0
        self._cells = np.zeros((0, presentation.frame_rows), np.int64)  # -1 during a stoppage

    def find(self, frames: NDArray[np.int32]) -> Iterator[Event]:
        places = frames[:, :, self._place] / (state.MILLI * HEAT_CELL_M) + self._shape / 2
        cells = places.astype(np.int64).clip(0, self._shape - 1) @ [1, self._shape[0]]
        cells[frames[:, -1, self._stopped] > 0] = -1
        self._cells = np.concatenate([self._cells, cells])
        while len(self._cells) >= HEAT_TICKS:
            second, self._cells = self._cells[:HEAT_TICKS], self._cells[HEAT_TICKS:]
            self._told += HEAT_TICKS
            teams = [_counted(second[:, at : at + state.TEAM]) for at in (0, state.TEAM)]
            facts = {"ball": _counted(second[:, -1]), "teams": teams}
            yield Event(self._told - 1, "heat", (), facts)


def _counted(cells: NDArray[np.int64]) -> list[list[int]]:
    return [each.tolist() for each in np.unique(cells[cells >= 0], return_counts=True)]
