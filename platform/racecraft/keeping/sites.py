"""The site that the environment and a data folder name."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import django
from django.db import DatabaseError

from racecraft.backends.unpooled import outside_pool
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
    with outside_pool(**changes) as connection, connection.wrap_database_errors:
        connection.ensure_connection()
        yield connection.connection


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
