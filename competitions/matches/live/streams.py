"""A live log in a Redis Stream. An entry holds a run of its bytes, and its id is where they end."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

SEND_EVERY_S = 0.1
PATIENCE_S = 2.0
READ_ENTRIES = 64
# Of the log of a worker that has died. One that is only slow writes it again.
UNFINISHED_KEPT_FOR = timedelta(minutes=10)


def impatient_client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        socket_timeout=PATIENCE_S,
        socket_connect_timeout=PATIENCE_S,
        retry=Retry(NoBackoff(), 0),
    )


class Server:
    """After a failure it is left alone for a while, or every thread would be waiting for it."""

    def __init__(self, url: str) -> None:
        self._client = impatient_client(url)
        self._resting_until = 0.0

    @contextmanager
    def client(self) -> Iterator[Any]:
        """Raises `RedisError`."""
        if time.monotonic() < self._resting_until:
            raise redis.ConnectionError
        try:
            yield self._client
        except redis.RedisError as error:
            if not self._resting_until:
                logger.warning("Matches are off the air until Redis is back: %s", error)
            self._resting_until = time.monotonic() + PATIENCE_S / 2
            raise
        self._resting_until = 0.0


server_at = cache(Server)


@dataclass(frozen=True)
class StreamLog:
    server: Server
    key: str

    def create(self) -> "Sender":
        return Sender(self)

    def read_from(self, offset: int) -> bytes:
        with suppress(redis.RedisError), self.server.client() as client:
            if entries := client.xrange(self.key, offset + 1, count=READ_ENTRIES):
                data = b"".join(fields[b"bytes"] for _, fields in entries)
                # A log that was written again has other cuts.
                return data[offset - int(entries[-1][0].partition(b"-")[0]) :]
        return b""


class Sender:
    """It sends from a thread, so that a match never waits for Redis, and it keeps what it has
    sent, to write the log again if Redis loses it."""

    def __init__(self, log: StreamLog) -> None:
        self._log = log
        self._data = bytearray()
        self._sent = 0
        self._closed = threading.Event()
        self._kept_until: datetime | None = None
        threading.Thread(target=self._run, name="live log", daemon=True).start()

    def write(self, data: bytes) -> None:
        self._data += data

    def close(self, kept_until: datetime | None) -> None:
        self._kept_until = kept_until
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.wait(SEND_EVERY_S):
            if self._sent < len(self._data):
                self._send()
        # Twice, as the first may only find out that the log or the connection is gone.
        if self._data and not self._send():
            self._send()

    def _send(self) -> bool:
        """Whether Redis has it all. If not, the next call starts from the beginning."""
        key, start, self._sent = self._log.key, self._sent, 0
        data = self._data[start:]
        with suppress(redis.RedisError), self._log.server.client() as client:
            together = client.pipeline()
            if not start:
                together.delete(key)
            if data:
                end = f"{start + len(data)}-0"
                together.xadd(key, {"bytes": bytes(data)}, end, nomkstream=bool(start))
            if self._kept_until:
                together.expireat(key, self._kept_until)
            else:
                together.expire(key, UNFINISHED_KEPT_FOR)
            if together.execute()[-1]:
                self._sent = start + len(data)
        return bool(self._sent)


def keys_like(server: Server, pattern: str) -> list[str]:
    """None while Redis does not answer."""
    with suppress(redis.RedisError), server.client() as client:
        return [key.decode() for key in client.scan_iter(pattern, count=1000)]
    return []
