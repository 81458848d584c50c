"""What a command refuses to start on, and what it says then."""

import os
import sqlite3
from contextlib import closing

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from competitions.matches import presence
from competitions.matches.models import Engine
from racecraft.configuration import backends
from racecraft.configuration.datafolder import DataFolder
from racecraft.startup import membership, schema
from simulation.errors import BadInput
from tests.factories import make_competition
from tests.keeping.rig import unpack_first_site
from tests.services import free_port, shared_services
from tests.site_process import racecraft


def refusal(*arguments, **servers):
    done = racecraft(*arguments, env=os.environ | {"DATABASE_URL": "", "REDIS_URL": ""} | servers)
    assert done.returncode == 2, done.stderr
    assert "Traceback" not in done.stderr
    assert "hush" not in done.stdout + done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hush@db/site"),
        ("DATABASE_URL", "postgresql://ada:hush@db"),
        ("DATABASE_URL", "postgresql://ada:hush@db:port/site"),
        ("DATABASE_URL", "postgresql://ada:12/hush@db"),
        ("DATABASE_URL", "postgresql://ada:12/a#hush@db/site"),
        ("DATABASE_URL", "postgresql://ada:[hush@db/site"),
        ("REDIS_URL", "redis://:hush@db/first"),
        ("REDIS_URL", "db:6379"),
        ("RACECRAFT_FILES", "s3://"),
        ("RACECRAFT_FILES", "s3://ada:hush@bucket"),
        ("RACECRAFT_FILES", "gs://bucket"),
        ("RACECRAFT_SECRET_KEY", "hush"),
    ],
)
def test_a_malformed_variable_is_named_and_not_quoted(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    readers = [backends.database_url, backends.redis_url, backends.bucket_url]
    with pytest.raises(BadInput, match=variable) as raised:
        [read() for read in [*readers, backends.given_secret_key]]
    assert "hush" not in str(raised.value)


def test_a_url_may_name_a_socket_and_add_to_the_sessions_options(monkeypatch, tmp_path):
    url = "postgres://ada@%2Frun%2FPostgres/site?options=-c%20search_path%3Draces"
    monkeypatch.setenv("DATABASE_URL", url)
    database = backends.database_settings(DataFolder(tmp_path))
    assert database["HOST"] == "/run/Postgres"
    assert "idle_in_transaction" in database["OPTIONS"]["options"]
    assert database["OPTIONS"]["options"].endswith(" -c search_path=races")


def test_a_malformed_variable_ends_a_worker(tmp_path):
    assert "REDIS_URL" in refusal("worker", "--data", tmp_path, REDIS_URL="http://:hush@db")


def test_a_database_of_a_newer_version_is_refused(db):
    assert schema.is_up_to_date()
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO django_migrations (app, name, applied) "
            "VALUES ('matches', '9999_later', '2030-01-01')"
        )
    with pytest.raises(BadInput, match=r"newer Racecraft .*9999_later"):
        schema.is_up_to_date()


@pytest.mark.parametrize("command", ["user add ada", "manage stray_files --delete", "backup"])
def test_a_forgotten_database_url_does_not_lead_to_the_site_that_a_move_left(tmp_path, command):
    folder = DataFolder(unpack_first_site(tmp_path))
    folder.mark.touch()
    folder.prepare()  # as any later command does
    arguments = [command, tmp_path / "stale"] if command == "backup" else command.split()
    assert "Set DATABASE_URL" in refusal(*arguments, "--data", folder.path)


@pytest.mark.small_only
def test_a_site_on_sqlite_does_not_start_without_its_uploads(db, settings, tmp_path):
    make_competition(baselines=["idle"])
    assert membership.join(DataFolder(tmp_path), "web")
    settings.MEDIA_ROOT = tmp_path
    with pytest.raises(BadInput, match=r"Set RACECRAFT_FILES .* marks/anyway"):
        membership.join(DataFolder(tmp_path), "web")
    default_storage.save("marks/anyway", ContentFile(b""))
    assert membership.join(DataFolder(tmp_path), "web")


@pytest.mark.small_only
def test_a_new_site_on_sqlite_is_refused_anothers_uploads_but_not_its_own(db, settings, tmp_path):
    folder, settings.MEDIA_ROOT = DataFolder(tmp_path), tmp_path / "theirs"
    default_storage.save("entries/1/code.zip", ContentFile(b""))
    with pytest.raises(BadInput, match="another's files, such as entries/1"):
        membership.join(folder, "web")

    settings.MEDIA_ROOT = tmp_path / "ours"
    assert membership.join(folder, "web")
    default_storage.save("entries/1/code.zip", ContentFile(b""))  # as a killed upload leaves it
    assert membership.join(folder, "web")


def test_of_two_versions_the_newer_holds_until_the_older_starts_alone(db, monkeypatch):
    def announce(version, **options):
        monkeypatch.setattr(presence, "engines", lambda: {"circuit": version})
        presence.announce_engines(**options)
        return Engine.objects.get(discipline="circuit").version

    assert [announce(version) for version in (901, 902, 901, 902, 901)] == [901, *[902] * 4]
    assert announce(901, alone=True) == 901


@pytest.mark.large
def test_up_leaves_another_programs_database_alone(tmp_path):
    postgres = shared_services().postgres
    url = postgres.new_database()
    with postgres.connect(url.rpartition("/")[2]) as other:
        other.execute("CREATE TABLE invoices (id int)")
        assert "invoices" in refusal("up", "--port", 0, "--data", tmp_path, DATABASE_URL=url)
        tables = other.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        assert tables.fetchall() == [("invoices",)]


@pytest.mark.large
def test_up_does_not_pass_over_the_folders_site_for_an_empty_database(tmp_path):
    with closing(sqlite3.connect(DataFolder(tmp_path).database)) as site:
        site.execute("CREATE TABLE accounts_user (id int)")
    url = shared_services().postgres.new_database()
    assert "racecraft move" in refusal("up", "--port", 0, "--data", tmp_path, DATABASE_URL=url)


@pytest.mark.large
def test_a_worker_does_not_wait_for_a_wrong_password(tmp_path):
    postgres = shared_services().postgres
    url = postgres.url().replace(postgres.password, "hush")
    assert "authentication" in refusal("worker", "--data", tmp_path, DATABASE_URL=url)


def test_manage_says_that_the_database_is_away(tmp_path):
    url = f"postgresql://ada:hush@127.0.0.1:{free_port()}/site"
    said = refusal("manage", "--data", tmp_path, "showmigrations", DATABASE_URL=url)
    assert "Cannot use the database site on 127.0.0.1" in said
