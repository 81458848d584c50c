"""Keeps the latest builds of local entries, away from their folders."""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from simulation.entry.model import Entry

KEPT_BUILDS = 20


class CachedBuild:
    """A cache that cannot be read or written costs only the time of another build."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry

    @cached_property
    def _path(self) -> Path:
        from simulation.sandbox.tree.toolchains import fingerprint

        files = [(path, hashlib.sha256(data).digest()) for path, data in self._entry.files.items()]
        key = hashlib.sha256(repr((fingerprint(), sorted(files))).encode())
        caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        return Path(caches, "racecraft", "builds", f"{key.hexdigest()}.zip")

    def is_filled(self) -> bool:
        return os.access(self._path, os.R_OK)

    def get(self) -> bytes | None:
        with suppress(OSError):
            os.utime(self._path)
            return self._path.read_bytes()
        return None

    def put(self, image: bytes) -> None:
        folder = self._path.parent
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as partial:
                partial.write(image)
            Path(partial.name).replace(self._path)
            for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-KEPT_BUILDS]:
                old.unlink()
