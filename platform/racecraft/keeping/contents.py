"""All that a site stores, as a stream. A snapshot and a backup file both give one."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

Row = tuple[Any, ...] | list[Any]
# Called with a job's name, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Summary:
    release: str
    taken_at: datetime
    secret_key: str = field(repr=False)
    migrations: list[tuple[str, str]]
    last_ids: dict[str, int]  # by table, so that a deleted row's is not given out again
    rows: int
    files: int


@dataclass(frozen=True)
class Rows:
    """Some of a table's. The values are as Django stores them in SQLite: null, integers, floats,
    bytes, and text, which JSON and times are too."""

    table: str
    columns: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class StoredFile:
    name: str
    size: int
    content: IO[bytes]  # good until the next file is asked for


@dataclass(frozen=True)
class Contents:
    """Read all the tables before the files."""

    summary: Summary
    tables: Iterator[Rows]
    files: Iterator[StoredFile]
    missing: list[str] = field(default_factory=list)  # files that were not found, so far

    def watched(self, progress: Progress) -> "Contents":
        def tables() -> Iterator[Rows]:
            done = 0
            for batch in self.tables:
                yield batch
                progress("Rows", done := done + len(batch.rows), self.summary.rows)

        def files() -> Iterator[StoredFile]:
            for done, file in enumerate(self.files, 1):
                yield file
                progress("Files", done + len(self.missing), self.summary.files)

        return Contents(self.summary, tables(), files(), self.missing)


def is_safe_name(name: str) -> bool:
    """As a path, it stays inside the folder of files."""
    parts = name.split("/")
    return name.isprintable() and "\\" not in name and not {"", ".", ".."}.intersection(parts)


def exhaust(stream: Iterator[object]) -> None:
    deque(stream, maxlen=0)


def quoted(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'
