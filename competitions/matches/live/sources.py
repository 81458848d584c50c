"""What spectators share: a poll of the database per page, and a reader per live log."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

from channels.db import database_sync_to_async

from competitions.matches.live import wire
from competitions.matches.live.hub import Source
from competitions.matches.live.log import LogReader
from competitions.matches.live.programmes import Programme

STATION_POLL_SECONDS = 0.5
SETTLED_POLL_SECONDS = 15.0
LOG_POLL_SECONDS = 0.1
# Frames leave this long before they air, which covers the network and the browser.
LEAD_SECONDS = 1.0
# Enough to reach from the moment on screen to the last one sent.
RECENT_MESSAGES = 4


class Station(Source[Programme]):
    """Publishes `look_up(subject)` whenever it changes."""

    def __init__(self, look_up: Callable[[Any], Programme], subject: Hashable) -> None:
        super().__init__()
        self._look_up = database_sync_to_async(look_up)
        self._subject = subject
        self._programme: Programme | None = None

    def present(self) -> list[Programme]:
        return [self._programme] if self._programme else []

    async def run(self) -> None:
        while True:
            programme = await self._look_up(self._subject)
            if programme != self._programme:
                self._programme = programme
                self.publish(programme)
            await asyncio.sleep(
                SETTLED_POLL_SECONDS if programme.is_settled else STATION_POLL_SECONDS
            )


class Feed(Source[bytes]):
    """Publishes a log's messages as the broadcast clock reaches them."""

    def __init__(self, broadcast_id: int) -> None:
        super().__init__()
        self._reader = LogReader(broadcast_id)
        self._presentation: list[bytes] = []
        self._recent: deque[bytes] = deque(maxlen=RECENT_MESSAGES)
        self._is_up_to_date = False

    def present(self) -> list[bytes]:
        return [*self._presentation, *self._recent] if self._is_up_to_date else []

    async def run(self) -> None:
        while True:
            messages = await asyncio.to_thread(self._reader.read)
            for message in messages:
                header = wire.read_header(message)
                await self._wait(header.airs_at - LEAD_SECONDS - time.time())
                if header.kind == wire.Kind.PRESENTATION:
                    self._presentation = [message]
                else:
                    self._recent.append(message)
                if self._is_up_to_date:
                    self.publish(message)
                if header.kind == wire.Kind.END:
                    return self._reach_present()
            if not messages:
                await self._wait(LOG_POLL_SECONDS)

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
