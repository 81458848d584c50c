"""Reads a database as it stood at one moment, while it goes on changing.

It asks the database for its tables and not Django for its models, so the schema may be of any age,
and nothing is migrated or written.
"""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from racecraft.keeping.contents import Contents, Row, Rows, Summary, quoted
from racecraft.keeping.shelves import Shelf
from simulation.errors import BadInput

BATCH_BYTES = 2**20
BYTES_PER_VALUE = 24  # about what Python needs, beside a text's own length

FILE_COLUMNS = {"entries_entry": ("archive", "build"), "matches_result": ("replay",)}
NAMED_FILES = " UNION ".join(
    f"SELECT {column} FROM {table} WHERE {column} <> ''"
    for table, columns in FILE_COLUMNS.items()
    for column in columns
)


class Snapshot(ABC):
    def __init__(self, database: Any) -> None:
        self._database = database

    @abstractmethod
    def all_tables(self) -> list[str]: ...

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _last_ids(self) -> dict[str, int]: ...

    @abstractmethod
    def _columns(self, table: str) -> dict[str, str]:
        """Each one's type, by its name."""

    @abstractmethod
    def _rows(self, table: str, columns: dict[str, str]) -> Iterator[Row]: ...

    def own_tables(self) -> list[str]:
        """Those of the apps that have been migrated here."""
        if "django_migrations" not in (tables := self.all_tables()):
            return []
        apps = {app for app, _ in self._migrations()} | {"django"}
        return sorted(table for table in tables if table.partition("_")[0] in apps)

    def count(self, table: str) -> int:
        [[count]] = self._database.execute(f"SELECT count(*) FROM {quoted(table)}")
        return int(count)

    @contextmanager
    def contents(self, shelf: Shelf, secret_key: str) -> Iterator[Contents]:
        """The caller sees to it that no file is deleted meanwhile."""
        self._begin()
        tables, missing = self.own_tables(), list[str]()
        if not set(FILE_COLUMNS) <= set(tables):
            raise BadInput("Its database holds no site.")
        with TemporaryFile("w+") as names:
            files = 0
            for [name] in self._rows(f"({NAMED_FILES} ORDER BY 1) named", {"archive": "text"}):
                names.write(f"{json.dumps(name)}\n")
                files += 1
            names.seek(0)
            summary = Summary(
                release=version("racecraft"),
                taken_at=datetime.now(UTC),
                secret_key=secret_key,
                migrations=self._migrations(),
                last_ids={name: last for name, last in self._last_ids().items() if name in tables},
                rows=sum(map(self.count, tables)),
                files=files,
            )
            stored = shelf.get_all(map(json.loads, names), missing)
            yield Contents(summary, self._batches(tables), stored, missing)

    def _migrations(self) -> list[tuple[str, str]]:
        return list(self._database.execute("SELECT app, name FROM django_migrations ORDER BY id"))

    def _batches(self, tables: list[str]) -> Iterator[Rows]:
        for table in tables:
            columns = self._columns(table)
            long = [n for n, kind in enumerate(columns.values()) if kind in _UNBOUNDED]
            rows, size = [], 0
            for row in self._rows(quoted(table), columns):
                rows.append(row)
                size += BYTES_PER_VALUE * len(row)
                for index in long:
                    size += len(row[index] or "")
                if size >= BATCH_BYTES:
                    yield Rows(table, list(columns), rows)
                    rows, size = [], 0
            if rows:
                yield Rows(table, list(columns), rows)
        # Files take far longer, and neither database can tidy up behind an open snapshot.
        self._database.execute("ROLLBACK")


class SqliteSnapshot(Snapshot):
    def all_tables(self) -> list[str]:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return [name for [name] in self._database.execute(query)]

    def _begin(self) -> None:
        self._database.execute("BEGIN")

    def _last_ids(self) -> dict[str, int]:
        return dict(self._database.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"))

    def _columns(self, table: str) -> dict[str, str]:
        query = "SELECT name, lower(type) FROM pragma_table_info(?)"
        return dict(self._database.execute(query, [table]))

    def _rows(self, table: str, columns: dict[str, str]) -> Iterator[Row]:
        return iter(self._database.execute(f"SELECT * FROM {table}"))


@contextmanager
def sqlite_snapshot(path: Path) -> Iterator[Snapshot]:
    with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as database:
        database.execute("PRAGMA query_only = ON")
        yield SqliteSnapshot(database)


_UNBOUNDED = {"text", "blob", "bytea", "json", "jsonb"}
_TIME = "replace(to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')"
# For each of PostgreSQL's types: what gives the value that SQLite would hold, and that one's type.
AS_IN_SQLITE = {
    **dict.fromkeys(("int2", "int4", "int8"), ("{}::int8", "int8")),
    **dict.fromkeys(("varchar", "text", "json", "jsonb"), ("{}::text", "text")),
    "bool": ("{}::int4", "int4"),
    "bytea": ("{}", "bytea"),
    "float8": ("{}", "float8"),
    "timestamptz": (_TIME, "text"),
}


class PostgresSnapshot(Snapshot):
    def all_tables(self) -> list[str]:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [name for [name] in self._database.execute(query)]

    def _begin(self) -> None:
        tables = ", ".join(map(quoted, self.own_tables()))
        self._database.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if tables:  # a migration that rewrote one would leave it empty in this snapshot
            self._database.execute(f"LOCK {tables} IN ACCESS SHARE MODE")

    def _last_ids(self) -> dict[str, int]:
        found = self._database.execute(
            "SELECT table_name, pg_sequence_last_value("
            "pg_get_serial_sequence(quote_ident(table_name), column_name)) "
            "FROM information_schema.columns "
            "WHERE table_schema = current_schema() AND is_identity = 'YES'"
        )
        return {table: last for table, last in found if last}

    def _columns(self, table: str) -> dict[str, str]:
        query = (
            "SELECT attname, typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid "
            "WHERE attrelid = %s::regclass AND attnum > 0 ORDER BY attnum"
        )
        return dict(self._database.execute(query, [quoted(table)]).fetchall())

    def _rows(self, table: str, columns: dict[str, str]) -> Iterator[Row]:
        values = ", ".join(AS_IN_SQLITE[kind][0].format(quoted(n)) for n, kind in columns.items())
        query = f"COPY (SELECT {values} FROM {table}) TO STDOUT (FORMAT BINARY)"
        with self._database.cursor().copy(query) as copy:
            copy.set_types([AS_IN_SQLITE[kind][1] for kind in columns.values()])
            yield from copy.rows()
