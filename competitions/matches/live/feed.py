"""The one reader of a live log, which all its spectators in this process share."""

import asyncio
import time
from collections import deque
from pathlib import Path

from competitions.matches.live import wire
from competitions.matches.live.hub import Source
from competitions.matches.live.log import LogReader

LOG_POLL_SECONDS = 0.1
# Frames leave this long before they air, which covers the network and the browser.
LEAD_SECONDS = 1.0
# Enough to reach from the moment on screen to the last one sent.
RECENT_MESSAGES = 4


class Feed(Source[bytes]):
    """Publishes a log's messages as the broadcast clock reaches them."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._reader = LogReader(path)
        self._presentation: list[bytes] = []
        self._recent: deque[bytes] = deque(maxlen=RECENT_MESSAGES)
        self._is_up_to_date = False

    def present(self) -> list[bytes]:
        if not self._is_up_to_date:
            return []
        # From the frames now on screen: older ones would be shown for an instant as they came.
        recent, now = list(self._recent), time.time()
        begun = [
            index
            for index, header in enumerate(map(wire.read_header, recent))
            if header.kind == wire.Kind.FRAMES and header.airs_at <= now
        ]
        return [*self._presentation, *recent[max(begun, default=0) :]]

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
