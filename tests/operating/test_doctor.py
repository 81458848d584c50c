"""A run of the command takes seconds, so each has several parts broken at once."""

import json
import os
import re
import socket
import subprocess
import sys

import psycopg
import pytest
import redis
from aiosmtpd.smtp import AuthResult
from django.core.files.storage import default_storage
from django.db import connection

from competitions.entries.models import Entry
from competitions.matches import presence
from competitions.matches.models import Engine, Match, Worker
from racecraft.configuration.datafolder import DataFolder
from racecraft.doctor import broker, database, mail, sandbox, storage, workers
from racecraft.doctor.findings import failure
from simulation.seats.trusted import TrustedSeat
from tests.mail_server import mail_server
from tests.manual.pages import page_at
from tests.services import free_port, shared_services
from tests.site_process import RACECRAFT, racecraft

PASSWORD = "pa55/word"
NO_SERVERS = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
SENDER = {"RACECRAFT_EMAIL_FROM": "races@example.org"}

# Runs its arguments as on a kernel that has no Landlock.
WITHOUT_LANDLOCK = """
import errno, os, struct, sys
from simulation.sandbox import linux, seccomp
from simulation.sandbox.seccomp import ALLOW, Rule, compile_filter, refuse
rule = Rule("landlock_create_ruleset", refuse(errno.EOPNOTSUPP))
refusal = compile_filter([rule], linux.machine())
for default in (errno.EPERM, errno.ENOSYS):
    refusal = refusal.replace(struct.pack("I", refuse(default)), struct.pack("I", ALLOW))
linux.prctl(linux.PR_SET_NO_NEW_PRIVS, 1)
os.close(seccomp.install(refusal, 0))
os.execv(sys.argv[1], sys.argv[1:])
"""


def doctor(data, *options, variables, secrets=()):
    """Gives the checks by name. Without Landlock, its slowest ones end at once."""
    command = [RACECRAFT, "doctor", "--json", "--data", str(data), *options]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_LANDLOCK, *command],
        env=NO_SERVERS | variables,
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    assert not [secret for secret in secrets if secret in done.stdout]
    report = json.loads(done.stdout)
    checks = {check["name"]: check for check in report["checks"]}
    assert done.returncode == (not report["ok"]) == bool(having(checks, "failed"))
    assert all(checks[name]["mend"] for name in having(checks, "failed"))
    return checks


def having(checks, status):
    return {name for name, check in checks.items() if check["status"] == status}


def assert_mends(checks, **words):
    """These are all that failed, but for the sandbox."""
    assert having(checks, "failed") - {"sandbox"} == set(words), checks
    for name in words:
        assert words[name] in checks[name]["mend"], checks[name]


@pytest.fixture
def post_office():
    def admit(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    with mail_server(authenticator=admit, auth_require_tls=False) as mailbox:
        yield mailbox


def test_a_machine_without_a_site_is_tried_and_left_as_it_was(tmp_path):
    done = racecraft("doctor", "--data", tmp_path / "not" / "yet", cwd=tmp_path, env=NO_SERVERS)

    statuses = {name: status for status, name in re.findall(r"^(\w+) +(\w+)  ", done.stdout, re.M)}
    assert (done.returncode, done.stderr) == (0, "")
    assert {statuses[name] for name in ("sandbox", "database", "broker", "storage")} == {"ok"}
    assert (statuses["migrations"], statuses["workers"]) == ("warning", "skipped")
    assert list(tmp_path.iterdir()) == []
    manual = page_at("docs/reference/monitoring.md").text
    assert all(f"| `{name}` |" in manual for name in statuses)


def test_each_broken_part_is_told_with_its_mend_and_hides_no_other(tmp_path):
    folder = DataFolder(tmp_path)
    folder.prepare()
    folder.database.write_bytes(b"overwritten " * 100)
    folder.files.touch()

    with socket.create_server(("127.0.0.1", 0)) as silent:
        variables = SENDER | {
            "RACECRAFT_EMAIL_URL": f"smtp://127.0.0.1:{silent.getsockname()[1]}",
            "REDIS_URL": f"redis://:{PASSWORD}@127.0.0.1/0",
            "RACECRAFT_LOG_FORMAT": "xml",
            "RACECRAFT_OIDC_ISSUER": "http://127.0.0.1:1",
        }
        checks = doctor(tmp_path, "--timeout", "3", variables=variables, secrets=["pa55"])

    assert "Landlock" in checks["sandbox"]["detail"]
    assert "RACECRAFT_OIDC_CLIENT_ID" in checks["settings"]["mend"]
    assert_mends(
        checks,
        settings="RACECRAFT_LOG_FORMAT",
        database="racecraft restore",
        broker="percent-encoded",
        storage="A file stands",
        mail="--timeout",
    )
    assert having(checks, "skipped") >= {"programs", "migrations", "files", "workers"}


def test_a_sandbox_that_lets_the_read_through_fails(monkeypatch):
    monkeypatch.setattr(sandbox, "SandboxedSeat", TrustedSeat)

    assert "opened a file outside" in sandbox.check_sandbox().detail


def test_a_missing_toolchain_is_only_a_warning(monkeypatch):
    monkeypatch.setattr(sandbox, "toolchains", lambda: {"g++": "12"})

    finding = sandbox.check_programs()
    assert (finding.status, "javac" in finding.mend) == ("warning", True)


def test_the_database_is_left_unchanged_and_an_older_one_fails(db):
    tables = connection.introspection.table_names()
    assert database.check_database().status == database.check_migrations().status == "ok"
    assert connection.introspection.table_names() == tables

    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'matches' AND name > '0009'")

    assert "older version" in database.check_migrations().detail


def test_the_brokers_check_takes_no_workers_message():
    with broker.app.connection_for_write() as other:
        queue = other.SimpleQueue("celery", no_ack=True)
        queue.clear()
        queue.put("for a worker")

        assert broker.check_broker().status == "ok"

        assert queue.get_nowait().payload == "for a worker"


def test_a_file_that_has_gone_is_named(cup):
    archive = Entry.objects.get().archive
    before = default_storage.listdir("")
    assert storage.check_storage().status == storage.check_files().status == "ok"
    assert default_storage.listdir("") == before

    default_storage.delete(archive)

    finding = storage.check_files()
    assert (finding.status, archive in finding.detail) == ("failed", True)


def test_workers_must_be_alive_for_what_waits_and_have_the_sites_engine(cup):
    assert workers.check_workers().status == "failed"
    Match.objects.update(is_paused=True)
    assert workers.check_workers().status == "warning"
    presence.report()
    assert workers.check_workers().status == workers.check_sharing().status == "ok"

    Engine.objects.filter(discipline="circuit").update(version=0)

    assert Worker.objects.get().name in workers.check_workers().detail
    assert "circuit" in workers.check_sharing().detail


@pytest.mark.parametrize(
    ("changes", "recipient", "mend"),
    [
        ({}, "", ""),
        ({}, "ada@example.org", ""),
        ({}, "ada@refused.example", "Correct the address"),
        ({"EMAIL_HOST_PASSWORD": "wrong"}, "", "user and password"),
        ({"EMAIL_USE_TLS": True}, "", "Match the scheme"),
        ({"EMAIL_USE_SSL": True}, "", "Match the scheme"),
        ({"EMAIL_PORT": None}, "", "Start the mail server"),
        ({"HAS_MAIL": False}, "ada@example.org", "Set RACECRAFT_EMAIL_URL"),
    ],
)
def test_mail_is_tried_for_real(post_office, settings, changes, recipient, mend):
    settings.HAS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", post_office.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", PASSWORD
    for name, value in changes.items():
        setattr(settings, name, free_port() if value is None else value)

    finding = mail.check_mail(recipient)

    assert (finding.status, mend in finding.mend) == ("failed" if mend else "ok", True), finding
    delivered = [message["To"] for message in post_office.delivered()]
    assert delivered == ([recipient] if recipient and not mend else [])


def test_a_password_that_a_server_quotes_is_taken_out(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://:pa55%2Fword@127.0.0.1/0")

    finding = failure("No", OSError(f"unknown command AUTH {PASSWORD}"), {"": "Mend it."})

    assert finding.detail == "No: unknown command AUTH …."


@pytest.mark.large
def test_on_the_large_size_sound_servers_pass_and_are_left_as_they_were(tmp_path, post_office):
    services = shared_services()
    servers = services.new_site()
    mail_url = f"smtp://site:pa55%2Fword@127.0.0.1:{post_office.port}"
    variables = servers | SENDER | {"RACECRAFT_EMAIL_URL": mail_url}
    secrets = ["pa55", services.postgres.password, services.redis.password]

    checks = doctor(tmp_path, "--mail-to", "ada@example.org", variables=variables, secrets=secrets)

    assert having(checks, "ok") >= {"database", "clock", "broker", "storage", "mail"}
    assert_mends(checks)
    assert [message["To"] for message in post_office.delivered()] == ["ada@example.org"]
    with psycopg.connect(servers["DATABASE_URL"]) as db:
        assert not db.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchall()
    with redis.Redis.from_url(servers["REDIS_URL"]) as client:
        assert client.keys() == []
    bucket = servers["RACECRAFT_FILES"].removeprefix("s3://")
    assert services.minio.client.list_objects_v2(Bucket=bucket)["KeyCount"] == 0


@pytest.mark.large
def test_wrong_passwords_are_told_apart_and_never_printed(tmp_path):
    services = shared_services()
    variables = services.new_site()
    for server in (services.postgres, services.redis, services.minio):
        variables = {k: v.replace(server.password, "wr0ng-one") for k, v in variables.items()}

    checks = doctor(tmp_path, variables=variables, secrets=["wr0ng"])

    assert_mends(checks, database="password", broker="password", storage="AWS_SECRET_ACCESS_KEY")


@pytest.mark.large
def test_a_wrong_clock_and_names_that_the_servers_lack(tmp_path):
    services = shared_services()
    variables = services.new_site()
    with psycopg.connect(variables["DATABASE_URL"]) as db:
        db.execute(f"ALTER DATABASE {db.info.dbname} SET search_path = public, pg_catalog")
        db.execute("CREATE FUNCTION clock_timestamp() RETURNS timestamptz RETURN now() + '1 hour'")
        db.execute("CREATE TABLE invoices ()")
    variables |= {"REDIS_URL": services.redis.url(99999), "RACECRAFT_FILES": "s3://absent"}

    checks = doctor(tmp_path, variables=variables)

    assert re.search(r"3\d\d\d s behind", checks["clock"]["detail"])
    assert_mends(
        checks,
        migrations="a database of its own",
        clock="time synchronization",
        broker="number of a database",
        storage="Create the bucket",
    )


@pytest.mark.large
def test_servers_that_are_down_and_a_data_folder_that_cannot_be_made(tmp_path):
    nobody = f"127.0.0.1:{free_port()}"
    variables = shared_services().minio.environment | {
        "DATABASE_URL": f"postgresql://site:pa55@{nobody}/site",
        "REDIS_URL": f"redis://:pa55@{nobody}/0",
        "RACECRAFT_FILES": "s3://site",
        "AWS_ENDPOINT_URL": f"http://{nobody}",
    }
    (tmp_path / "file").touch()

    checks = doctor(tmp_path / "file", variables=variables, secrets=["pa55"])

    assert_mends(
        checks,
        folder="A file stands",
        database="Start PostgreSQL",
        broker="Start Redis",
        storage="AWS_ENDPOINT_URL",
    )
