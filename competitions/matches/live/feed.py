"""The one reader of a live log, which all its spectators in this process share."""

import asyncio
import time
from collections.abc import Hashable
from typing import Protocol

from competitions.matches.live import wire
from competitions.matches.live.hub import Source
from competitions.matches.live.log import Log, LogReader
from simulation.discipline import Json

LOG_POLL_SECONDS = 0.1
DRY_SECONDS = 2.0
# Frames leave this long before they air, which covers the network and the browser.
LEAD_SECONDS = 1.0


class Pace(Hashable, Protocol):
    """Airs a log at other times than those stamped on it."""

    def airs_at(self, stamp: float) -> float:
        """In seconds since 1970; infinite if that is not yet known."""


class Feed(Source[bytes]):
    """Publishes a log's messages as the broadcast clock reaches them."""

    def __init__(self, log: Log, pace: Pace | None = None) -> None:
        super().__init__()
        self._reader = LogReader(log)
        self._pace = pace
        self._presentation: list[bytes] = []
        self._story = _Story()
        self._recent: list[bytes] = []
        self._is_up_to_date = False

    def present(self) -> list[bytes]:
        if not self._is_up_to_date:
            return []
        self._forget_aired()
        return [*self._presentation, *self._story.so_far(), *self._recent]

    async def run(self) -> None:
        dry_since = time.monotonic()
        while True:
            messages = await asyncio.to_thread(self._reader.read)
            for message in messages:
                kind = wire.read_header(message).kind
                if kind != wire.Kind.PRESENTATION:
                    await self._wait(self._seconds_to_air(message) - LEAD_SECONDS)
                self._keep(kind, message)
                if self._is_up_to_date:
                    self.publish(message)
                if kind == wire.Kind.END:
                    return self._reach_present()
            if messages:
                dry_since = time.monotonic()
            elif time.monotonic() - dry_since > DRY_SECONDS:
                await self.ran_dry()
                dry_since = time.monotonic()
            else:
                await self._wait(LOG_POLL_SECONDS)

    async def ran_dry(self) -> None:
        """Called while a log that has not ended gives nothing more."""

    def _keep(self, kind: int, message: bytes) -> None:
        if kind == wire.Kind.PRESENTATION:
            self._presentation = [message]
        elif kind == wire.Kind.EVENTS:
            self._story.add(message)
        else:
            self._recent.append(message)
            self._forget_aired()

    def _forget_aired(self) -> None:
        """Frames from before those on screen would be shown for an instant as they came."""
        while len(self._recent) > 1 and self._has_begun(self._recent[1]):
            del self._recent[0]

    def _has_begun(self, message: bytes) -> bool:
        is_frames = wire.read_header(message).kind == wire.Kind.FRAMES
        return is_frames and self._seconds_to_air(message) <= 0

    def _seconds_to_air(self, message: bytes) -> float:
        stamp = wire.read_header(message).airs_at
        return (self._pace.airs_at(stamp) if self._pace else stamp) - time.time()

    async def _wait(self, seconds: float) -> None:
        if seconds > 0:
            self._reach_present()
            await asyncio.sleep(seconds)

    def _reach_present(self) -> None:
        """What aired before this process began to read is skipped, not sent."""
        if not self._is_up_to_date:
            self._is_up_to_date = True
            for queue in self.queues:
                self.catch_up(queue)


class _Story:
    """The events that have been sent, as one message for all who missed them."""

    def __init__(self) -> None:
        self._events: list[Json] = []
        self._frame_count = 0
        self._packed: list[bytes] = []

    def add(self, message: bytes) -> None:
        header = wire.read_header(message)
        self._events += wire.read_events(message)
        self._frame_count = header.first_frame + header.frame_count
        self._packed = []

    def so_far(self) -> list[bytes]:
        if self._events and not self._packed:
            self._packed = [wire.events_message(0, self._frame_count, self._events)]
        return self._packed
