"""The one poll of the database for a page, which all its spectators in this process share."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Any

from channels.db import database_sync_to_async

from competitions.matches.live.hub import Source
from competitions.matches.live.programmes import Programme

STATION_POLL_SECONDS = 0.5
SETTLED_POLL_SECONDS = 15.0
REST_FACTOR = 20  # times a look's CPU time, so that a large site is polled less often


class Station(Source[Programme]):
    """Publishes `look_up(subject)` whenever it changes."""

    def __init__(self, look_up: Callable[[Any], Programme], subject: Hashable) -> None:
        super().__init__()
        self._look_up = look_up
        self._subject = subject
        self._programme: Programme | None = None

    def present(self) -> list[Programme]:
        return [self._programme] if self._programme else []

    async def run(self) -> None:
        while True:
            programme, cpu_seconds = await database_sync_to_async(self._look)()
            if programme != self._programme:
                self._programme = programme
                self.publish(programme)
            usual = SETTLED_POLL_SECONDS if programme.is_settled else STATION_POLL_SECONDS
            await asyncio.sleep(max(usual, REST_FACTOR * cpu_seconds))

    def _look(self) -> tuple[Programme, float]:
        before = time.thread_time()
        return self._look_up(self._subject), time.thread_time() - before
