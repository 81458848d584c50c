"""The migrations run on a PostgreSQL that has rows in it, and leave what they leave on SQLite."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from racecraft.configuration.datafolder import DataFolder
from tests.platform_.test_upgrading import READ_BACK
from tests.services import shared_services
from tests.site_process import racecraft

pytestmark = pytest.mark.large

COPY_FIRST_SCHEMA = """
import os, sqlite3
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

old = sqlite3.connect(os.environ["FIRST_SCHEMA"])
applied = old.execute("SELECT app, name FROM django_migrations").fetchall()
MigrationExecutor(connection).migrate(applied)
with transaction.atomic(), connection.cursor() as cursor:
    for table in set(connection.introspection.table_names()) - {"django_migrations"}:
        rows = old.execute(f"SELECT * FROM {table}")
        columns = ", ".join(f'"{column[0]}"' for column in rows.description)
        for row in rows:
            values = tuple(value if value is None else str(value) for value in row)
            marks = ", ".join(["%s"] * len(row))
            cursor.execute(f"INSERT INTO {table} ({columns}) VALUES ({marks})", values)
        if '"id"' in columns:
            cursor.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 1000)")
"""


def test_rows_of_the_first_schema_migrate_and_rank_as_on_sqlite(tmp_path, monkeypatch):
    folder = DataFolder(tmp_path)
    folder.prepare()
    with closing(sqlite3.connect(folder.database)) as database:
        database.executescript(Path(__file__).with_name("first_schema.sql").read_text())

    def shell(script):
        done = racecraft("manage", "shell", "-v0", "-c", script, "--data", tmp_path, env=None)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    monkeypatch.setenv("FIRST_SCHEMA", str(folder.database))
    monkeypatch.setenv("DATABASE_URL", shared_services().postgres.new_database())
    on_postgres = shell(COPY_FIRST_SCHEMA + READ_BACK)
    monkeypatch.delenv("DATABASE_URL")

    assert on_postgres["ranks alike"] == [True, True]
    assert on_postgres == shell(READ_BACK)


def test_a_database_that_cannot_hold_every_name_is_refused(tmp_path, monkeypatch):
    postgres = shared_services().postgres
    with postgres.connect() as connection:
        connection.execute("CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    monkeypatch.setenv("DATABASE_URL", postgres.url("latin"))

    done = racecraft("user", "add", "ada", "--data", tmp_path, env=None)

    assert done.returncode == 2 and "its encoding is LATIN1" in done.stderr
