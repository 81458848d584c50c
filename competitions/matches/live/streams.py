"""A live log in a Redis Stream. An entry holds a run of its bytes, and its id is where they end."""

import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from competitions.redis_server import RedisServer

SEND_EVERY_S = 0.1
READ_ENTRIES = 64
# Of the log of a worker that has died. One that is only slow writes it again.
UNFINISHED_KEPT_FOR = timedelta(minutes=10)


@dataclass(frozen=True)
class StreamLog:
    server: RedisServer
    key: str

    def create(self) -> "Sender":
        return Sender(self)

    def read_from(self, offset: int) -> bytes:
        entries: Any = self.server.ask(
            lambda client: client.xrange(self.key, offset + 1, count=READ_ENTRIES), list
        )
        if not entries:
            return b""
        data = b"".join(fields[b"bytes"] for _, fields in entries)
        # A log that was written again has other cuts.
        return data[offset - int(entries[-1][0].partition(b"-")[0]) :]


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
        self._sent = self._log.server.ask(partial(self._append, start=self._sent), int)
        return bool(self._sent)

    def _append(self, client: Any, start: int) -> int:
        """Gives how many bytes Redis then has."""
        key, data, together = self._log.key, self._data[start:], client.pipeline()
        if not start:
            together.delete(key)
        if data:
            end = f"{start + len(data)}-0"
            together.xadd(key, {"bytes": bytes(data)}, end, nomkstream=bool(start))
        if self._kept_until:
            together.expireat(key, self._kept_until)
        else:
            together.expire(key, UNFINISHED_KEPT_FOR)
        return start + len(data) if together.execute()[-1] else 0
