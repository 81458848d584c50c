"""Keeps an upgrade from giving out the ids of deleted rows again, and so their addresses.

On SQLite, Django alters a table by copying it, and the copy knows only the ids that are left.
"""

from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.models.signals import post_migrate, pre_migrate

from racecraft.keeping.contents import quoted

_before: dict[str, int] = {}


def keep_through_migrations() -> None:
    once = apps.get_app_config("accounts")  # the signals are sent for each app
    pre_migrate.connect(_remember, sender=once)
    post_migrate.connect(_put_back, sender=once)


def skip_ids(last_ids: dict[str, int]) -> None:
    """Each table's next id will be above this one, and above its rows'."""
    with connection.cursor() as cursor:
        for table in last_ids.keys() & connection.introspection.table_names():
            last, name = last_ids[table], quoted(table)
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                highest = f"SELECT %s, max(%s, coalesce(max(rowid), 0)) FROM {name}"
                cursor.execute(f"INSERT INTO sqlite_sequence {highest}", [table, last])
            else:
                highest = "setval(pg_get_serial_sequence(%s, 'id'), greatest(%s, max(id)))"
                cursor.execute(f"SELECT {highest} FROM {name}", [name, last])


def _remember(plan: list[Any], **_: Any) -> None:
    if (
        plan
        and connection.vendor == "sqlite"
        and "django_migrations" in connection.introspection.table_names()
    ):
        with connection.cursor() as cursor:
            cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
            _before.update(cursor.fetchall())


def _put_back(**_: Any) -> None:
    if _before:
        with transaction.atomic():
            skip_ids(_before)
        _before.clear()
