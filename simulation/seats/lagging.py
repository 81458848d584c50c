"""The lag rule: the world does not wait for a controller, as if each had a processor to itself."""

from array import array
from dataclasses import replace
from math import nan
from struct import pack
from typing import Any

from simulation.names import counted
from simulation.seats.base import Briefing, Seat, SeatReport
from simulation.seats.codec import action_size


class LaggingSeat:
    """An action comes one tick late for each whole tick that it took to compute. Until then the
    last one holds, and the controller sees nothing new."""

    def __init__(self, seat: Seat, tick_seconds: float) -> None:
        self._seat = seat
        self._tick_seconds = tick_seconds
        self._due_tick = -1
        self._stale_ticks = 0
        # For each late answer, the tick on which it was asked for and the one on which it was due.
        self.late = array("i")

    def open(self, briefing: Briefing) -> dict[str, Any]:
        size = action_size(briefing.controls)
        self._pending = memoryview(bytearray(pack("d", nan) * (size // 8)))
        return self._seat.open(replace(briefing, has_time_bank=False))

    def reset(self, info: dict[str, Any]) -> None:
        self._seat.reset(info)

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        if tick > self._due_tick:
            self._seat.act(tick, observation, self._pending)
            self._due_tick = tick + int(self.last_act_seconds() / self._tick_seconds)
            if self._due_tick > tick:
                self.late.extend((tick, self._due_tick))
        if tick == self._due_tick:
            action[:] = self._pending
        else:
            self._stale_ticks += 1

    def last_act_seconds(self) -> float:
        return self._seat.last_act_seconds()

    def close(self) -> SeatReport:
        report = self._seat.close()
        if not self._stale_ticks:
            return report
        warning = f"Slow: an old action was repeated on {counted(self._stale_ticks, 'tick')}"
        return replace(report, warnings=(*report.warnings, warning))
