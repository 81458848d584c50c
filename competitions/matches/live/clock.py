"""The broadcast clock: it is the air times in a log, set by whoever writes the frames."""

import time

import numpy as np
from numpy.typing import NDArray

from competitions.matches.live import wire
from competitions.matches.live.log import LogWriter
from simulation.packing import pack
from simulation.results import Presentation


class Stamper:
    """Stamps each batch with its air time, which all web processes and spectators then share."""

    def __init__(self, log: LogWriter, delay_seconds: float) -> None:
        self._log = log
        self._delay_seconds = delay_seconds
        self._smooth: list[bool] = []
        self._tick_seconds = 0.0
        self._frame_count = 0
        self._next_airs_at = 0.0

    def begin(self, presentation: Presentation) -> None:
        self._smooth = [channel.smooth for channel in presentation.channels]
        self._tick_seconds = presentation.tick_seconds
        self._log.append(wire.presentation_message(presentation))

    def frames(self, frames: NDArray[np.int32]) -> None:
        airs_at = max(self._next_airs_at, time.time() + self._delay_seconds)
        packed = pack(frames, self._smooth)
        self._log.append(wire.frames_message(self._frame_count, len(frames), packed, airs_at))
        self._frame_count += len(frames)
        self._next_airs_at = airs_at + len(frames) * self._tick_seconds

    def end(self) -> float:
        self._log.append(wire.end_message(self._frame_count, self._next_airs_at))
        return self._next_airs_at
