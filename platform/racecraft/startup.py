"""What the commands that use a site's data do first."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError, connection

from racecraft.datafolder import DataFolder
from simulation.errors import BadInput

MIGRATION_LOCK = int.from_bytes(b"racecraf")


def use_folder(path: Path | None) -> DataFolder:
    """Prepare the data folder and point Django at it, in this process and its children."""
    if path:
        os.environ["RACECRAFT_DATA"] = str(path)
    folder = DataFolder.from_environment()
    folder.prepare()
    os.environ.update(RACECRAFT_DATA=str(folder.path), DJANGO_SETTINGS_MODULE="racecraft.settings")
    return folder


def open_database(folder: DataFolder) -> None:
    """Load Django and bring the database up to date."""
    django.setup()
    try:
        with _migrating_alone(folder):
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise BadInput(f"Cannot use the database {name}: {error}.") from error


@contextmanager
def _migrating_alone(folder: DataFolder) -> Iterator[None]:
    if connection.vendor == "sqlite":
        with folder.changing():
            yield
        return
    # On a connection outside the pool: it tells at once why it fails, and its end frees the lock.
    connect, parameters = connection.Database.connect, connection.get_connection_params()  # type: ignore[attr-defined]
    with connection.wrap_database_errors, connect(**parameters, autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
