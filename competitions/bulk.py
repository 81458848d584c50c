"""Inserts many rows that differ in a few columns.

`bulk_create` prepares every value of every row. For a large stage it would keep the database
locked for longer than other writers wait.
"""

from collections.abc import Iterable, Mapping
from itertools import chain

from django.db import connection
from django.db.models import Model


def insert_copies(original: Model, changes: Iterable[Mapping[str, str | float | None]]) -> None:
    """A row for each change, in their order. They all name the same columns."""
    changes = iter(changes)
    if (first := next(changes, None)) is None:
        return
    shared = {
        field.column: field.get_db_prep_save(field.pre_save(original, add=True), connection)
        for field in original._meta.concrete_fields
        if not field.primary_key and field.column not in first
    }
    table, *columns = map(connection.ops.quote_name, [original._meta.db_table, *shared, *first])
    places = ", ".join(["%s"] * len(columns))
    same = tuple(shared.values())
    rows = ((*same, *map(change.__getitem__, first)) for change in chain([first], changes))
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})"
    with connection.cursor() as cursor:
        cursor.executemany(insert, rows)  # type: ignore[arg-type]  # the stubs ask for a list
