"""An empty database that is being filled. It shows nothing until it has everything."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connection, transaction

from racecraft.configuration.datafolder import DataFolder, sync_to_disk
from racecraft.keeping.contents import Rows, quoted
from racecraft.keeping.sites import session
from racecraft.keeping.snapshots import PostgresSnapshot, Snapshot, sqlite_snapshot
from racecraft.startup.opening import MIGRATION_LOCK
from simulation.errors import BadInput


class Target(ABC):
    def __init__(self, database: Any) -> None:
        self._database = database
        self.mended = Counter[str]()  # by column, the values that could not be kept exactly

    @abstractmethod
    def fill(self, tables: Iterator[Rows]) -> None:
        """The schema is there. Rows that its migrations made are dropped."""

    def _tables(self) -> list[str]:
        return [quoted(name) for name in connection.introspection.table_names()]


class SqliteTarget(Target):
    def fill(self, tables: Iterator[Rows]) -> None:
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
        indexes = dict(self._database.execute(query))
        with connection.constraint_checks_disabled(), transaction.atomic():
            for name in indexes:  # sorting once beats keeping them in order
                self._database.execute(f"DROP INDEX {quoted(name)}")
            for table in self._tables():
                self._database.execute(f"DELETE FROM {table}")
            for batch in tables:
                places = ", ".join("?" * len(batch.columns))
                statement = f"INSERT INTO {_columns_of(batch)} VALUES ({places})"
                self._database.executemany(statement, batch.rows)
            for statement in indexes.values():
                self._database.execute(statement)
            connection.check_constraints()


class PostgresTarget(Target):
    def fill(self, tables: Iterator[Rows]) -> None:
        # Checking each reference once, at the end, is several times as fast as row by row.
        references = self._database.execute(
            "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) "
            "FROM pg_constraint WHERE contype = 'f' "
            "AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"
        ).fetchall()
        for table, name, _ in references:
            self._database.execute(f"ALTER TABLE {table} DROP CONSTRAINT {quoted(name)}")
        self._database.execute(f"TRUNCATE {', '.join(self._tables())}")
        for batch in tables:
            self._copy(batch)
        self._database.execute(f"ANALYZE {', '.join(self._tables())}")
        for table, name, rule in references:
            self._database.execute(f"ALTER TABLE {table} ADD CONSTRAINT {quoted(name)} {rule}")

    def _copy(self, batch: Rows) -> None:
        import psycopg

        self._count_nuls(batch)
        try:
            with self._database.cursor().copy(f"COPY {_columns_of(batch)} FROM STDIN") as copy:
                for row in batch.rows:
                    copy.write_row(row)
        except (psycopg.DataError, psycopg.IntegrityError) as error:
            place = re.search(r", line (\d+)(?:, column (\w+))?", error.diag.context or "")
            if not place:
                raise
            refused = dict(zip(batch.columns, batch.rows[int(place[1]) - 1], strict=True))
            raise BadInput(
                f"PostgreSQL refuses {place[2] or 'a value'} of the row with id "
                f"{refused.get('id')} in {batch.table}: {error.diag.message_primary}. "
                "Change it in the site on SQLite, and try again."
            ) from error

    def _count_nuls(self, batch: Rows) -> None:
        """PostgreSQL's text cannot hold NUL, and our engine writes U+FFFD for it."""
        for column, values in zip(batch.columns, zip(*batch.rows, strict=True), strict=True):
            if isinstance(next(filter(None, values), None), str) and (
                count := sum("\0" in text for text in values if isinstance(text, str))
            ):
                self.mended[f"{batch.table}.{column}"] += count


def _columns_of(batch: Rows) -> str:
    return f"{quoted(batch.table)} ({', '.join(map(quoted, batch.columns))})"


@contextmanager
def filling_sqlite(folder: DataFolder, secret_key: str) -> Iterator[Target]:
    """A new file beside the database, which takes its place at the end."""
    draft = folder.database.with_name("restoring.sqlite3")
    folder.require_own_database()
    with folder.changing():
        with sqlite_snapshot(folder.database) as present:
            _require_empty(present, f"The data folder {folder.path}")
        _delete_sqlite(draft)
        draft.touch(mode=0o600)
        options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
        try:
            with session(NAME=draft, OPTIONS=options) as database:
                yield SqliteTarget(database)
                database.execute("PRAGMA journal_mode=WAL")
            sync_to_disk(draft)
            if secret_key:
                folder.replace_secret_key(secret_key)
            folder.first_start_marker.touch()  # so that it gets no demo
            _delete_sqlite(folder.database)
            sync_to_disk(draft.replace(folder.database).parent)
        finally:
            _delete_sqlite(draft)


def _delete_sqlite(path: Path) -> None:
    for ending in ("-wal", "-shm", ""):
        Path(f"{path}{ending}").unlink(missing_ok=True)


@contextmanager
def filling_postgres(secret_key: str) -> Iterator[Target]:
    """One transaction, schema and all."""
    from racecraft.startup.membership import running_roles
    from racecraft.startup.signing import store_key

    with session() as database, transaction.atomic():
        name = f"The database {connection.settings_dict['NAME']}"
        database.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        if roles := running_roles():
            raise BadInput(f"{name} is in use. Stop each `racecraft {min(roles)}` that has it.")
        present = PostgresSnapshot(database)
        _require_empty(present, name)
        if tables := present.own_tables():
            database.execute(f"DROP TABLE {', '.join(map(quoted, tables))}")
        # A table cannot be altered while checks of its rows are put off.
        database.execute("SET CONSTRAINTS ALL IMMEDIATE")
        yield PostgresTarget(database)
        if secret_key:
            store_key(secret_key)


def _require_empty(present: Snapshot, name: str) -> None:
    """One that has been started, but has no account and no competition, will do."""
    own = set(present.own_tables())
    if foreign := set(present.all_tables()) - own:
        raise BadInput(f"{name} holds another program's tables, such as {min(foreign)}.")
    if any(map(present.count, own & {"accounts_user", "contests_competition"})):
        raise BadInput(f"{name} already holds a site. Choose an empty one.")
