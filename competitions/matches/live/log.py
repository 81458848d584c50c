"""A live log: the messages of one attempt at a match, each after its length."""

import struct
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

_LENGTH = struct.Struct("<I")
READ_BYTES = 256 * 1024


class Sink(Protocol):
    def write(self, data: bytes) -> None: ...

    def close(self, kept_until: datetime | None) -> None:
        """A log that can expire does so then."""


class Log(Hashable, Protocol):
    """Bytes that one process appends to while others read."""

    def create(self) -> Sink: ...

    def read_from(self, offset: int) -> bytes:
        """Some of what follows; nothing if the writer has no more yet or the log is gone."""


@dataclass(frozen=True)
class FileLog:
    path: Path

    def create(self) -> Sink:
        self.path.parent.mkdir(exist_ok=True)
        return _FileSink(self.path)

    def read_from(self, offset: int) -> bytes:
        try:
            with self.path.open("rb") as file:
                file.seek(offset)
                return file.read(READ_BYTES)
        except (FileNotFoundError, NotADirectoryError):
            return b""


class _FileSink:
    def __init__(self, path: Path) -> None:
        self._file = path.open("wb")

    def write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()

    def close(self, kept_until: datetime | None) -> None:
        self._file.close()


class LogWriter:
    def __init__(self, log: Log) -> None:
        self._sink = log.create()

    def append(self, message: bytes) -> None:
        self._sink.write(_LENGTH.pack(len(message)) + message)

    def close(self, kept_until: datetime | None = None) -> None:
        self._sink.close(kept_until)


class LogReader:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._offset = 0
        self._unread = b""

    def read(self) -> list[bytes]:
        """The next whole messages, if there are any."""
        messages: list[bytes] = []
        while not messages and (block := self._log.read_from(self._offset)):
            self._offset += len(block)
            data, start = self._unread + block, 0
            while (body := start + _LENGTH.size) <= len(data):
                end = body + _LENGTH.unpack_from(data, start)[0]
                if end > len(data):
                    break
                messages.append(data[body:end])
                start = end
            self._unread = data[start:]
        return messages
