"""Keeps what is slow to make in the user's cache folder, by what it was made of."""

import hashlib
import os
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_CHECKSUM_BYTES = 32


class CachedFile:
    """A cache that is damaged, or cannot be read or written, costs only the time that it would
    have saved. Of each kind, the `most` that were used last are kept."""

    def __init__(self, kind: str, made_of: Iterable[bytes], *, most: int) -> None:
        key = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in made_of))
        caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        self._path = Path(caches, "racecraft", kind, key.hexdigest())
        self._most = most

    def is_filled(self) -> bool:
        return os.access(self._path, os.R_OK)

    def get(self) -> bytes | None:
        with suppress(OSError):
            stored = self._path.read_bytes()
            with suppress(OSError):
                os.utime(self._path)
            checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(data).digest() == checksum:
                return data
        return None

    def put(self, data: bytes) -> None:
        folder = self._path.parent
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as partial:
                partial.write(hashlib.sha256(data).digest() + data)
            Path(partial.name).replace(self._path)
            for old in sorted(folder.iterdir(), key=os.path.getmtime)[: -self._most]:
                old.unlink()
