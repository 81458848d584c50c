"""Whether a database is one that this Racecraft may use. Importing this needs Django loaded."""

import sqlite3
from contextlib import closing

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from competitions.contests.models import Competition
from racecraft.accounts.models import User
from racecraft.configuration.datafolder import DataFolder
from simulation.errors import BadInput


def database_name() -> str:
    about = connection.settings_dict
    return f"{about['NAME']} on {about['HOST']}" if about["HOST"] else str(about["NAME"])


def is_up_to_date() -> bool:
    """Raises BadInput for a database that no migration would make ours."""
    executor = MigrationExecutor(connection)
    applied, known = set(executor.loader.applied_migrations), executor.loader.disk_migrations
    if ("contests", "0001_initial") not in applied:
        own = {"django_migrations", *connection.introspection.django_table_names()}
        if foreign := sorted(set(connection.introspection.table_names()) - own):
            raise BadInput(
                f"The database {database_name()} holds another program's tables, such as "
                f"{foreign[0]}. Unset DATABASE_URL, or give Racecraft a database of its own; "
                "`racecraft move` takes a site there."
            )
    replaced = {name for migration in known.values() for name in migration.replaces}
    if unknown := sorted(applied - known.keys() - replaced):
        raise BadInput(
            f"A newer Racecraft has upgraded the database {database_name()} "
            f"({'.'.join(unknown[-1])}). Install that version here."
        )
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def refuse_to_pass_over_a_site(folder: DataFolder) -> None:
    """Beginning afresh beside the folder's own site would look as if that were lost."""
    if connection.vendor == "sqlite":
        folder.require_own_database()
    elif _is_empty() and _has_sqlite_tables(folder):
        raise BadInput(
            f"The database {database_name()} is empty, but {folder.path} holds a site on SQLite. "
            "Unset DATABASE_URL to go on with that, or take it over with `racecraft move`. "
            "For a new site, choose another folder with --data."
        )


def _has_sqlite_tables(folder: DataFolder) -> bool:
    try:
        with closing(sqlite3.connect(folder.database)) as database:
            return bool(database.execute("SELECT 1 FROM sqlite_master").fetchone())
    except sqlite3.DatabaseError:
        return True  # a damaged site is still somebody's


def _is_empty() -> bool:
    tables = connection.introspection.table_names()
    return not any(
        model._meta.db_table in tables and model.objects.exists() for model in (User, Competition)
    )
