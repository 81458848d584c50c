"""What every viewer's websocket does, whether or not there is a site behind it."""

import asyncio
import json
import logging
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Hashable
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from competitions.matches.live.feed import Feed
from competitions.matches.live.hub import listen
from competitions.matches.live.playback import Reel

logger = logging.getLogger(__name__)

TIME_SIGNAL_SECONDS = 3.0
# A replay's events give way to its first frames for at most this long.
FIRST_PICTURE_SECONDS = 0.5
CHUNK_SPACING_SECONDS = 0.025
# A viewer asks again only once it has been answered, so it stays below this.
REQUESTS_PER_SECOND = 50
BAD_REQUEST = 4400
SERVER_ERROR = 4500

_REQUEST = re.compile(r'\{\s*"chunk"\s*:\s*([0-9]{1,9})\s*\}')


class ViewerSocket(AsyncWebsocketConsumer, ABC):
    def __init__(self) -> None:
        super().__init__()
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self._wanted_chunk = 0
        self._has_request = asyncio.Event()
        self._requests_since = 0.0
        self._request_count = 0

    @abstractmethod
    async def follow_programme(self) -> None:
        """Send a programme whenever what this spectator should see changes."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own first tidies up in the database's thread, behind everybody's queries."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        self.start(self._tell_time())
        self.start(self.follow_programme())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = time.monotonic()
        if now > self._requests_since + 1:
            self._requests_since, self._request_count = now, 0
        self._request_count += 1
        request = _REQUEST.fullmatch(text_data or "")
        if not request or self._request_count > REQUESTS_PER_SECOND:
            await self.hang_up(BAD_REQUEST)
            return
        self._wanted_chunk = int(request[1])
        self._has_request.set()

    async def relay(self, *arguments: Hashable, feed: type[Feed] = Feed) -> None:
        """Pass on what `feed(*arguments)` publishes."""
        async with listen(feed, *arguments) as messages:
            while True:
                await self.send(bytes_data=await messages.get())

    async def play_back(self, reel: Reel) -> None:
        """Send a replay's presentation and events, and each chunk that is asked for."""
        await self.confirm_access()
        await self.send(bytes_data=reel.presentation)
        has_frames = asyncio.Event()
        senders = [
            asyncio.create_task(send(reel, has_frames)) for send in (self._chunks, self._events)
        ]
        try:
            await asyncio.gather(*senders)
        finally:
            for sender in senders:
                sender.cancel()

    async def confirm_access(self) -> None:
        """Raise if this spectator may not have the replay, or no longer."""

    async def _chunks(self, reel: Reel, has_frames: asyncio.Event) -> None:
        while await self._has_request.wait():
            await self.confirm_access()
            self._has_request.clear()
            # A request for the show before this one may be out of range, and is harmless.
            if self._wanted_chunk < reel.chunk_count:
                await self.send(bytes_data=await reel.chunk(self._wanted_chunk))
                has_frames.set()
            await asyncio.sleep(CHUNK_SPACING_SECONDS)

    async def _events(self, reel: Reel, has_frames: asyncio.Event) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(has_frames.wait(), FIRST_PICTURE_SECONDS)
        async for message in reel.events():
            await self.send(bytes_data=message)

    async def _tell_time(self) -> None:
        while True:
            await self.send_json(type="time", now=round(time.time(), 3))
            await asyncio.sleep(TIME_SIGNAL_SECONDS)

    async def send(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await super().send(text_data, bytes_data)
        except RuntimeError as error:
            # uvicorn's answer once the socket has been closed from this end, by it or by us.
            raise ConnectionError from error

    async def send_json(self, **message: object) -> None:
        await self.send(text_data=json.dumps(message))

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        error = None if task.cancelled() else task.exception()
        # A send to a spectator who has just left raises OSError.
        if error and not isinstance(error, OSError) and not self._is_closing:
            logger.error("A spectator's stream failed.", exc_info=error)
            self.start(self.hang_up(SERVER_ERROR))

    async def hang_up(self, code: int) -> None:
        if not self._is_closing:
            self._is_closing = True
            await self.close(code)
