"""The worker's side of the live stream. It sets the broadcast clock and never waits for it."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

from competitions.matches.live import wire
from competitions.matches.live.log import LogWriter
from competitions.matches.live.models import Broadcast
from competitions.matches.models import Match
from simulation.match import Observer
from simulation.packing import pack
from simulation.results import Presentation

# Frames air no sooner than this after they are logged, so that they reach every screen in time.
DELAY_SECONDS = 1.5


@contextmanager
def live_log(match: Match, attempt: int) -> Iterator[Observer]:
    """Put an attempt at a match on air. An exception takes it off the air at once."""
    broadcast = Broadcast.objects.create(match=match, attempt=attempt)
    row = Broadcast.objects.filter(pk=broadcast.pk)
    try:
        with closing(LogWriter(broadcast.pk)) as log:
            recorder = _Recorder(log)
            yield recorder
            ends_at = recorder.end()
    except BaseException:
        row.delete()
        raise
    row.update(ends_at=datetime.fromtimestamp(ends_at, UTC))


class _Recorder:
    """Stamps each batch with its air time, which all web processes and spectators then share."""

    def __init__(self, log: LogWriter) -> None:
        self._log = log
        self._smooth: list[bool] = []
        self._tick_seconds = 0.0
        self._frame_count = 0
        self._next_airs_at = 0.0

    def begin(self, presentation: Presentation) -> None:
        self._smooth = [channel.smooth for channel in presentation.channels]
        self._tick_seconds = presentation.tick_seconds
        self._log.append(wire.presentation_message(presentation))

    def frames(self, frames: NDArray[np.int32]) -> None:
        airs_at = max(self._next_airs_at, time.time() + DELAY_SECONDS)
        packed = pack(frames, self._smooth)
        self._log.append(wire.frames_message(self._frame_count, len(frames), packed, airs_at))
        self._frame_count += len(frames)
        self._next_airs_at = airs_at + len(frames) * self._tick_seconds

    def end(self) -> float:
        self._log.append(wire.end_message(self._frame_count, self._next_airs_at))
        return self._next_airs_at
