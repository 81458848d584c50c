"""What every viewer's websocket does, whether or not there is a site behind it."""

import asyncio
import json
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from competitions.matches.live.feed import Feed
from competitions.matches.live.hub import listen

logger = logging.getLogger(__name__)

TIME_SIGNAL_SECONDS = 3.0
SERVER_ERROR = 4500


class ViewerSocket(AsyncWebsocketConsumer, ABC):
    def __init__(self) -> None:
        super().__init__()
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False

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

    async def connect(self) -> None:
        await self.accept()
        self.start(self._tell_time())
        self.start(self.follow_programme())

    async def relay(self, log: Path) -> None:
        async with listen(Feed, log) as messages:
            while True:
                await self.send(bytes_data=await messages.get())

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
