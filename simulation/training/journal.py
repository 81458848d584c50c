"""Lets a run go on where it was broken off.

A run is the same every time, so nothing of its optimizer is saved. The journal has the results of
the slow steps, and a run that starts again is given those in place of taking the steps.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Journal:
    """With no path, it keeps nothing."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        kept = path.read_bytes() if path and path.exists() else b""
        self._lines = kept.split(b"\n")[:-1]  # a kill can cut the last one short
        self._steps = self._bytes = 0
        self.replayed = 0

    @property
    def has_more(self) -> bool:
        return self._steps < len(self._lines)

    def step(self, given: Iterable[bytes], take: Callable[[], T]) -> T:
        """What `take` gives, as JSON holds it. `given` is what it depends on beyond the run's
        settings: if that is not what it was, this step and all after it are taken anew.
        One thread calls this."""
        if self._path is None:
            return _through_json(take())
        subject = hashlib.sha256(b"".join(given)).digest()
        if self.has_more:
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

    def discard(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)


def _line(subject: bytes, text: bytes) -> bytes:
    return b"%s %s" % (hashlib.sha256(subject + text).hexdigest()[:16].encode(), text)


def _through_json(value: Any) -> Any:
    return json.loads(json.dumps(value))
