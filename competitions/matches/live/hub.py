"""Runs one source per key in this process, for as long as anybody listens, and fans it out."""

import asyncio
import contextvars
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from typing import Any, Generic, TypeVar

logger = logging.getLogger(__name__)

QUEUE_LENGTH = 8
RESTART_SECONDS = 2.0

T = TypeVar("T")


class Source(ABC, Generic[T]):
    def __init__(self) -> None:
        self.queues: set[asyncio.Queue[T]] = set()

    @abstractmethod
    async def run(self) -> None:
        """Publish whatever comes. After an exception it is called again."""

    @abstractmethod
    def present(self) -> Iterable[T]:
        """What brings a listener up to date, the last item published included."""

    def publish(self, item: T) -> None:
        for queue in self.queues:
            if queue.qsize() >= QUEUE_LENGTH:
                self.catch_up(queue)
            else:
                queue.put_nowait(item)

    def catch_up(self, queue: asyncio.Queue[T]) -> None:
        while not queue.empty():
            queue.get_nowait()
        for item in self.present():
            queue.put_nowait(item)


_running: dict[Hashable, tuple[Source[Any], asyncio.Task[None]]] = {}


@asynccontextmanager
async def listen(
    make: Callable[..., Source[T]], *arguments: Hashable
) -> AsyncIterator[asyncio.Queue[T]]:
    """A queue that holds the present of `make(*arguments)`, and then gets what it publishes."""
    key = (asyncio.get_running_loop(), make, arguments)
    if key not in _running:
        made = make(*arguments)
        # It outlives its first listener, so it must not inherit that one's context.
        _running[key] = made, asyncio.create_task(_keep(made), context=contextvars.Context())
    source, task = _running[key]
    queue: asyncio.Queue[T] = asyncio.Queue()
    source.catch_up(queue)
    source.queues.add(queue)
    try:
        yield queue
    finally:
        source.queues.remove(queue)
        if not source.queues:
            del _running[key]
            task.cancel()


async def _keep(source: Source[Any]) -> None:
    while True:
        try:
            return await source.run()
        except Exception:
            logger.exception("The live stream was interrupted, and will go on.")
            await asyncio.sleep(RESTART_SECONDS)
