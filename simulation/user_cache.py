"""Keeps what is slow to make in the user's cache folder, by what it was made of."""

import hashlib
import os
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

_CHECKSUM_BYTES = 32
_UNUSABLE = (OSError, RuntimeError)  # the second, for a user with no home


class CachedFile:
    """A cache that is damaged, or cannot be read or written, costs only the time that it would
    have saved. Of each kind, the `most` that were used last are kept."""

    def __init__(self, kind: str, made_of: Iterable[bytes], *, most: int) -> None:
        self._kind, self._made_of, self._most = kind, made_of, most

    @cached_property
    def _name(self) -> str:
        digests = (hashlib.sha256(part).digest() for part in self._made_of)
        return hashlib.sha256(b"".join(digests)).hexdigest()

    @property
    def _path(self) -> Path:
        caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        return Path(caches, "racecraft", self._kind, self._name)

    def is_filled(self) -> bool:
        return self.get() is not None

    def get(self) -> bytes | None:
        with suppress(*_UNUSABLE):
            stored = self._path.read_bytes()
            with suppress(OSError):
                os.utime(self._path)
            checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(data).digest() == checksum:
                return data
        return None

    def put(self, data: bytes) -> None:
        with suppress(*_UNUSABLE):
            folder = self._path.parent
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as partial:
                partial.write(hashlib.sha256(data).digest() + data)
            Path(partial.name).replace(self._path)
            for old in sorted(folder.iterdir(), key=os.path.getmtime)[: -self._most]:
                old.unlink()
