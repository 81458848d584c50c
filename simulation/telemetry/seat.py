"""One seat's telemetry: where it was, what it sensed, what it did and what it printed."""

from bisect import bisect_left
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput
from simulation.records import record_of
from simulation.registry import task_of
from simulation.replay import Replay
from simulation.seats.base import Printed, Verdict
from simulation.telemetry.reading import actions_of, frames_of
from simulation.telemetry.rerun import Rerun, Unknowable

_NEVER_ASKED = {Verdict.FAILED_TO_BUILD, Verdict.FAILED_TO_START}
_LAG_UNTOLD = (
    "This replay does not tell on which ticks the controller was still computing, under the lag "
    "rule. Each tick shows what it would have sensed."
)

Columns = dict[str, NDArray[np.float64]]  # by name, a row per tick; NaN where there is no value


@dataclass(frozen=True)
class Stretch:
    """Some ticks. On tick n, the controller sensed frame n and answered with action n + 1."""

    ticks: range
    frames: Columns
    did: Columns
    sensed: Columns
    pictures: dict[str, NDArray[np.uint8]]  # what its cameras saw, which `sensed` leaves out
    # The tick that `sensed` is of: an earlier one while it was still computing, under the lag rule.
    sensed_at: NDArray[np.float64]
    printed: Printed
    note: str  # why something is missing


class Telemetry:
    def __init__(
        self, replay: Replay, seat: int, printed: Printed = (), rerun: Rerun | None = None
    ) -> None:
        record = replay.record
        seats = min(len(record.spec.names), len(record.setups), len(record.result.results))
        if replay.presentation.ghosts:
            raise BadInput("This race was merged from solo runs. Their own replays have telemetry.")
        if not 0 <= seat < seats:
            raise BadInput(f"This replay has no seat {seat}. They go from 0 to {seats - 1}.")
        self.replay, self.seat, self.printed = replay, seat, printed
        self.discipline = task_of(record.spec)
        self.analyst = self.discipline.analyst()
        sensors = self.discipline.sensors(record.spec.rules)
        self.cameras = [it for it in sensors if it.dtype == "uint8" and it.shape[2:] == (3,)]
        self.sensors = [it for it in sensors if it not in self.cameras]
        self._rerun = rerun or Rerun(replay)
        self._failure = record.result.results[seat].failure
        self._late = replay.late_answers(seat)
        self._layout = record_of(sensors)

    def stretch(self, first: int, end: int, deadline: float = inf) -> Stretch:
        """Raises `rerun.Unfinished` if `time.monotonic` passes `deadline` on the way to `first`."""
        ticks = range(first, min(end, self.replay.frame_count))
        sensed_at = self._sensed_at(ticks)
        earliest = int(sensed_at.min())
        note = (
            _LAG_UNTOLD if self.replay.record.spec.rules.get("lag") and self._late is None else ""
        )
        acted = np.array(ticks) < (self._failure.tick if self._failure else inf)
        try:
            seen, was_asked = self._rerun.observations(
                self.replay, self.seat, earliest, ticks.stop, deadline
            )
        except Unknowable as reason:
            note, asked = str(reason), np.zeros(len(ticks), np.bool_)
            records = np.zeros(len(ticks), self._layout)
        else:
            asked = was_asked[first - earliest :]
            acted &= asked
            records = seen[sensed_at - earliest].view(self._layout)[:, 0]
        if self._failure and self._failure.verdict in _NEVER_ASKED:
            asked[:] = False
        return Stretch(
            ticks=ticks,
            frames={
                prefix + name: values
                for prefix, part in self.analyst.rows_of(
                    self.replay.presentation, self.seat
                ).items()
                for name, values in frames_of(self.replay, part.row, ticks).items()
                if name in part.channels
            },
            did=_only(acted, actions_of(self.replay, self.seat, ticks)),
            sensed=_only(asked, {each.name: records[each.name] for each in self.sensors}),
            pictures={each.name: records[each.name] for each in self.cameras},
            sensed_at=np.where(asked, sensed_at, np.nan),
            printed=self.printed[self.printed_before(first) : self.printed_before(ticks.stop)],
            note=note,
        )

    def printed_before(self, tick: int) -> int:
        """On how many earlier ticks it printed."""
        return bisect_left(self.printed, tick, key=lambda line: line[0])

    def _sensed_at(self, ticks: range) -> NDArray[np.int64]:
        sensed_at = np.array(ticks)
        if self._late is None or not len(self._late):
            return sensed_at
        latest = np.searchsorted(self._late[:, 0], sensed_at, side="right") - 1
        asked, due = self._late[latest].T
        return np.where((asked >= 0) & (asked <= sensed_at) & (sensed_at <= due), asked, sensed_at)


def _only(wanted: NDArray[np.bool_], columns: dict[str, NDArray[Any]]) -> Columns:
    return {name: np.where(wanted, values.T, np.nan).T for name, values in columns.items()}
