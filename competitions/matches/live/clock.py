"""The broadcast clock: it is the air times in a log, set by whoever writes the frames."""

import math
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from competitions.matches.live import wire
from competitions.matches.live.log import LogWriter
from simulation.events import Event
from simulation.packing import pack
from simulation.recording import BATCH_TICKS
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import Failure, Presentation

ENDING_SHARE = 0.15  # of a broadcast that leaves out the middle of its match


class Stamper:
    """Stamps each batch with its air time, which all web processes and spectators then share."""

    def __init__(
        self, log: LogWriter, delay_seconds: float, now: Callable[[], float] = time.time
    ) -> None:
        self._log = log
        self._delay_seconds = delay_seconds
        self._now = now
        self._verdicts: dict[int, str] = {}
        self._frame_count = 0
        self._next_airs_at = 0.0

    def begin(self, presentation: Presentation) -> None:
        self._smooth = [channel.smooth for channel in presentation.channels]
        self._tick_seconds = presentation.tick_seconds
        discipline = get_discipline(presentation.discipline)
        self._finder = discipline.event_finder(presentation)
        most_ticks = discipline.longest_airing_s / self._tick_seconds
        self._ending_ticks = round(ENDING_SHARE * most_ticks) if math.isfinite(most_ticks) else 0
        self._opening_frames = most_ticks + 1 - self._ending_ticks
        self._held = np.zeros((0, presentation.frame_rows, len(self._smooth)), np.int32)
        self._held_events: list[Event] = []
        self._log.append(wire.presentation_message(presentation))

    def failed(self, failure: Failure) -> None:
        self._verdicts[failure.seat] = str(failure.verdict)

    def frames(self, frames: NDArray[np.int32]) -> None:
        events = self._finder.find(frames, self._verdicts)
        first, self._frame_count = self._frame_count, self._frame_count + len(frames)
        if aired := round(min(max(self._opening_frames - first, 0), len(frames))):
            self._air(first, frames[:aired], events)
        if aired < len(frames):
            # Until the match is over, any of the rest may turn out to be its ending.
            self._held = np.concatenate([self._held, frames[aired:]])[-self._ending_ticks :]
            since = self._frame_count - len(self._held)
            self._held_events = [it for it in self._held_events + events if it.tick >= since]

    def end(self) -> float:
        if len(self._held):
            first = self._frame_count - len(self._held)
            skip = [Event(first, "skip", ())] if first > round(self._opening_frames) else []
            self._air(first, self._held, skip + self._held_events)
        self._log.append(wire.end_message(self._frame_count, self._next_airs_at))
        return self._next_airs_at

    def _air(self, first: int, frames: NDArray[np.int32], events: list[Event]) -> None:
        airs_at, count = max(self._next_airs_at, self._now() + self._delay_seconds), len(frames)
        if told := [event.as_json() for event in events if event.tick < first + count]:
            self._log.append(wire.events_message(first, count, told, airs_at))
        self._log.append(wire.frames_message(first, count, pack(frames, self._smooth), airs_at))
        self._next_airs_at = airs_at + count * self._tick_seconds


def log_whole(log: LogWriter, replay: Replay) -> None:
    """Write a finished match as a live log whose stamps are seconds from its start. The first
    frame has a message to itself, so that the grid can be on air while the start is not."""
    stamper = Stamper(log, delay_seconds=0, now=lambda: 0.0)
    stamper.begin(replay.presentation)
    for result in replay.record.result.results:
        if result.failure:
            stamper.failed(result.failure)
    for chunk in range(replay.chunk_count):
        frames = replay.frames(chunk)
        cuts = range(BATCH_TICKS, len(frames), BATCH_TICKS)
        for batch in np.split(frames, cuts if chunk else [1, *cuts]):
            if len(batch):
                stamper.frames(batch)
    stamper.end()
