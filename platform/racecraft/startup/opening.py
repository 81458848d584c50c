"""What the commands that use a site's data do first."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection, connections

from racecraft.backends.unpooled import outside_pool, unpooled
from racecraft.configuration.datafolder import DataFolder
from simulation.errors import BadInput

MIGRATION_LOCK = int.from_bytes(b"racecraf")


class NotYet(BadInput):
    """It may pass with nothing changed on this machine, so a worker waits for that."""


def use_folder(path: Path | None) -> DataFolder:
    """Prepare the data folder and point Django at it, in this process and its children."""
    folder = DataFolder.at(path)
    folder.prepare()
    point_django_at(folder)
    return folder


def point_django_at(folder: DataFolder) -> None:
    os.environ.update(RACECRAFT_DATA=str(folder.path), DJANGO_SETTINGS_MODULE="racecraft.settings")


def open_database(folder: DataFolder, *, migrating: bool = True) -> None:
    """Load Django and bring the database up to date."""
    django.setup()
    from racecraft.accounts.models import Installation
    from racecraft.startup import schema, signing

    with starting_alone(folder):
        is_up_to_date = schema.is_up_to_date()
        schema.refuse_to_pass_over_a_site(folder)
        if not is_up_to_date and not migrating:
            raise NotYet(
                f"The database {schema.database_name()} is not migrated to this version. "
                "Start `racecraft web` on it, or set DATABASE_URL to the site's."
            )
        if not is_up_to_date:
            with outside_pool():
                call_command("migrate", interactive=False, verbosity=0)
        if migrating and not Installation.objects.exists():
            signing.store_key(folder.secret_key())
        signing.use_stored_key(folder)


def open_as_it_is(folder: DataFolder) -> None:
    """Load Django with the site's key, whatever the database's version, for a command that may
    take as long as it likes."""
    django.setup()
    from racecraft.startup import signing

    if connection.vendor == "sqlite":
        folder.require_own_database()
    else:
        connections["default"] = unpooled()
        with starting_alone(folder):
            signing.use_stored_key(folder)


@contextmanager
def starting_alone(folder: DataFolder) -> Iterator[None]:
    """Keeps out other processes that are starting, and words a database's errors for people."""
    from racecraft.startup.schema import database_name

    try:
        if connection.vendor == "sqlite":
            with folder.changing():
                yield
        else:
            with closing(unpooled()) as holder:  # whose end frees the lock
                _connect(holder)
                holder.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
                yield
    except DatabaseError as error:
        connection.close()
        may_pass = isinstance(error, OperationalError) and connection.vendor != "sqlite"
        kind = NotYet if may_pass else BadInput
        raise kind(f"Cannot use the database {database_name()}: {_gist(error)}.") from error


def _connect(postgres: Any) -> None:
    """Raises `OperationalError` only while the server is away, and not if it turns us down."""
    from psycopg import pq
    from psycopg.conninfo import make_conninfo

    try:
        postgres.ensure_connection()
    except OperationalError:
        options = postgres.get_connection_params()
        plain = {name: it for name, it in options.items() if isinstance(it, str | int)}
        if pq.PGconn.ping(make_conninfo("", **plain).encode()) != pq.Ping.OK:
            raise
        try:  # it may have come only just now
            postgres.ensure_connection()
        except OperationalError as refusal:
            raise DatabaseError(refusal) from refusal


def _gist(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")
