"""The key that signs sessions and links. On PostgreSQL it is in the database, so that all
machines have the same. Importing this needs Django to be loaded."""

import os

from django.conf import settings
from django.db import connection

from racecraft.accounts.models import Installation
from racecraft.configuration.backends import given_secret_key
from racecraft.configuration.datafolder import DataFolder


def stored_key(folder: DataFolder) -> str:
    """The site's key unless RACECRAFT_SECRET_KEY overrides it. It changes nothing."""
    if connection.vendor != "sqlite":
        is_migrated = Installation._meta.db_table in connection.introspection.table_names()
        if is_migrated and (installation := Installation.objects.first()):
            return installation.secret_key
    return folder.secret_key()


def store_key(key: str) -> None:
    """Replace the database's key, for the next start. SQLite goes by the folder's."""
    if connection.vendor != "sqlite":
        Installation.objects.update_or_create(pk=1, defaults={"secret_key": key})


def use_stored_key(folder: DataFolder) -> None:
    """In this process and its children."""
    if connection.vendor != "sqlite" and not given_secret_key():
        settings.SECRET_KEY = os.environ["RACECRAFT_SECRET_KEY"] = stored_key(folder)
