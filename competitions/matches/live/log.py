"""A live log: the messages of one attempt at a match, each after its length, in one file."""

import struct
from pathlib import Path

from django.conf import settings

_LENGTH = struct.Struct("<I")
READ_BYTES = 256 * 1024


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "live"


def path_of(broadcast_id: int) -> Path:
    return _folder() / f"{broadcast_id}.log"


def logged_broadcast_ids() -> set[int]:
    return {int(path.stem) for path in _folder().glob("*.log") if path.stem.isdecimal()}


def delete_log(broadcast_id: int) -> None:
    path_of(broadcast_id).unlink(missing_ok=True)


class LogWriter:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(exist_ok=True)
        self._file = path.open("wb")

    def append(self, message: bytes) -> None:
        self._file.write(_LENGTH.pack(len(message)) + message)
        self._file.flush()

    def close(self) -> None:
        self._file.close()


class LogReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset = 0
        self._unread = b""

    def read(self) -> list[bytes]:
        """The next whole messages; none if the writer has no more yet or the log is gone."""
        messages: list[bytes] = []
        while not messages and (block := self._read_block()):
            data, start = self._unread + block, 0
            while (body := start + _LENGTH.size) <= len(data):
                end = body + _LENGTH.unpack_from(data, start)[0]
                if end > len(data):
                    break
                messages.append(data[body:end])
                start = end
            self._unread = data[start:]
        return messages

    def _read_block(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                file.seek(self._offset)
                block = file.read(READ_BYTES)
        except FileNotFoundError:
            return b""
        self._offset += len(block)
        return block
