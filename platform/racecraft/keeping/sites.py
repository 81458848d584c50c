"""The site that the environment and a data folder name."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django
from django.db import DatabaseError, connections

from racecraft.configuration.datafolder import DataFolder
from racecraft.startup.opening import point_django_at
from simulation.errors import BadInput


def load_django(folder: DataFolder) -> None:
    """Without preparing the folder or migrating the database."""
    point_django_at(folder)
    django.setup()


@contextmanager
def session(**changes: Any) -> Iterator[Any]:
    """Gives Django a connection with these settings, and the caller the driver's own of it."""
    usual = connections["default"]
    connections["default"] = connection = type(usual)(usual.settings_dict | changes)
    try:
        connection.ensure_connection()
        with connection.wrap_database_errors:
            yield connection.connection
    finally:
        connection.close()
        connections["default"] = usual


@contextmanager
def postgres_session() -> Iterator[Any]:
    """Outside the pool, so that its locks end with it and a failure to connect gives its reason."""
    options = connections["default"].settings_dict["OPTIONS"] | {"pool": False}
    with session(OPTIONS=options) as database:
        for limit in ("statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout"):
            database.execute(f"SET {limit} = 0")
        yield database


@contextmanager
def failing_as(outcome: str) -> Iterator[None]:
    """Says what went wrong, and then the `outcome`."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{error} {outcome}") from error
    except (DatabaseError, sqlite3.Error) as error:
        raise BadInput(f"The database failed: {str(error).strip()}. {outcome}") from error
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise BadInput(f"{where}{error.strerror or error}. {outcome}") from error
