"""Lets a run go on where it was broken off.

A run is the same every time, so nothing of its optimizer is saved. The journal has the results of
the slow steps, and a run that starts again is given those in place of taking the steps.
"""

import glob
import hashlib
import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

SNAPSHOT_INTERVAL_S = 2.0


class Journal:
    """With no path, it keeps nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        kept = path.read_bytes() if path and path.exists() else b""
        self._lines = kept.split(b"\n")[:-1]  # a kill can cut the last one short
        self._steps = self._bytes = 0
        self.replayed = 0

    def step(self, given: Iterable[bytes], take: Callable[[], T]) -> T:
        """What `take` gives, as JSON holds it. `given` is what it depends on beyond the run's
        settings: if that is not what it was, this step and all after it are taken anew.
        One thread calls this."""
        if self._path is None:
            return _through_json(take())
        subject = hashlib.sha256(b"".join(given)).digest()
        if self._steps < len(self._lines):
            line = self._lines[self._steps]
            if line == _line(subject, text := line.partition(b" ")[2]):
                self._steps, self._bytes = self._steps + 1, self._bytes + len(line) + 1
                self.replayed += 1
                return json.loads(text)
            self._lines = []
        text = json.dumps(take()).encode()
        with self._path.open("ab") as file:
            file.truncate(self._bytes)
            self._bytes += file.write(_line(subject, text) + b"\n")
        return json.loads(text)

    def snapshot(self, *subject: str) -> "Snapshot":
        """For work whose state is far smaller than its steps' results. Any thread may have one."""
        name = hashlib.sha256(repr(subject).encode()).hexdigest()[:8]
        return Snapshot(self, self._path and self._path.with_name(f"{self._path.name}-{name}"))

    def files(self) -> list[Path]:
        path = self._path
        return sorted(path.parent.glob(f"{glob.escape(path.name)}*")) if path else []

    def discard(self) -> None:
        for file in self.files():
            file.unlink(missing_ok=True)


class Snapshot:
    def __init__(self, journal: Journal, path: Path | None) -> None:
        self._journal, self._path = journal, path
        self._saved_at = time.monotonic()

    def load(self) -> dict[str, NDArray[Any]]:
        """Empty if there is none."""
        if not self._path:
            return {}
        try:
            with np.load(self._path) as arrays:
                kept = dict(arrays)
        except (OSError, EOFError, ValueError, BadZipFile):
            return {}
        self._journal.replayed += 1
        return kept

    def save_now_and_then(self, **arrays: Any) -> None:
        if self._path and time.monotonic() > self._saved_at + SNAPSHOT_INTERVAL_S:
            partial = self._path.with_name(f"{self._path.name}.part")
            with partial.open("wb") as file:
                np.savez(file, **arrays)
            partial.replace(self._path)
            self._saved_at = time.monotonic()


def _line(subject: bytes, text: bytes) -> bytes:
    return b"%s %s" % (hashlib.sha256(subject + text).hexdigest()[:16].encode(), text)


def _through_json(value: Any) -> Any:
    return json.loads(json.dumps(value))
