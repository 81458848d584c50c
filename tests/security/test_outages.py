"""What visitors get while Redis or the database is away."""

import errno
import os
import pickle
import signal
import sqlite3
from contextlib import closing, contextmanager

import httpx
import pytest
import redis
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError
from django.db.utils import ConnectionHandler
from django.test import Client

from competitions.outages import will_pass
from racecraft.backends import shared_cache
from racecraft.backends.postgres import patience
from racecraft.backends.shared_cache import PREFIX, SharedCache
from racecraft.configuration.backends import database_settings
from tests.services import Services
from tests.site_process import SiteProcess, wait_for

LIST = "/api/v1/competitions"


@pytest.fixture(scope="module")
def services():
    with Services() as started:
        yield started


@pytest.fixture
def url(services):
    return services.redis.new_database()


def process_on(url, name):
    """The cache as one web process has it. They tell their own memory apart by the URL."""
    return SharedCache(f"{url}?client_name={name}", {})


@contextmanager
def killed(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


def test_a_counter_that_has_vanished_counts_from_nothing():
    cache = SharedCache("", {})
    assert [cache.incr("limit:vanishing", timeout=0) for _ in range(2)] == [1, 1]


@pytest.mark.large
def test_processes_share_counters_and_nothing_else_and_nothing_for_ever(url):
    one, other = process_on(url, "one"), process_on(url, "other")
    one.set("venue/picture", b"png", timeout=None)
    one.set("allauth:rl:login", [1.5], timeout=None)

    assert [one.incr("limit:a"), other.incr("limit:a"), one.incr("limit:a")] == [1, 2, 3]
    assert (other.get("allauth:rl:login"), other.get("venue/picture")) == ([1.5], None)
    assert [one.add("allauth:rl:lock", True), other.add("allauth:rl:lock", True)] == [True, False]
    with redis.Redis.from_url(url) as server:
        assert [server.ttl(key) > 0 for key in server.scan_iter()] == [True] * 3
        server.set("celery", "a message")
        one.clear()
        assert server.keys() == [b"celery"]


@pytest.mark.large
@pytest.mark.parametrize("planted", [pickle.dumps([1.5]), b'["x"]', b"{}", b"[" * 10**5], ids=len)
def test_what_another_wrote_to_redis_is_not_believed(url, planted):
    with redis.Redis.from_url(url) as server:
        server.mset({f"{PREFIX}allauth:rl:a": planted, f"{PREFIX}limit:a": planted})
    cache = process_on(url, "one")

    assert cache.get("allauth:rl:a", []) == []
    assert cache.incr("limit:a") == 1


@pytest.mark.large
def test_counting_goes_on_through_a_flush_a_freeze_and_a_kill(services, url, monkeypatch, caplog):
    cache = process_on(url, "one")
    assert cache.incr("limit:a") == 1
    with redis.Redis.from_url(url) as server:
        server.flushdb()
    assert cache.incr("limit:a") == 2

    services.redis.process.send_signal(signal.SIGSTOP)
    assert [cache.incr("limit:a") for _ in range(3)] == [3, 4, 5]
    assert caplog.text.count("Redis failed") == 1  # so only one of them waited

    monkeypatch.setattr(shared_cache, "REST_S", 0)
    other = process_on(url, "other")
    with killed(services.redis):
        assert other.incr("limit:b") == 1
    assert [process_on(url, "third").incr("limit:c"), other.incr("limit:c")] == [1, 2]


@pytest.mark.large
def test_a_site_serves_without_redis_and_says_come_back_without_its_database(services, tmp_path):
    servers = services.new_site(files_in_s3=False) | {"RACECRAFT_FILES": str(tmp_path / "files")}
    with (
        SiteProcess(tmp_path / "data", role="web", servers=servers) as site,
        httpx.Client(base_url=site.url, timeout=60) as http,
    ):
        form = {"csrfmiddlewaretoken": http.get("/accounts/login/").cookies["csrftoken"]}
        form |= {"login": "nobody", "password": "wrong"}
        with killed(services.redis):
            assert [http.get(path).status_code for path in ("/", LIST, "/healthz")] == [200] * 3
            tries = [http.post("/accounts/login/", data=form).text for _ in range(6)]
            assert ["Too many failed" in page for page in tries] == [False] * 5 + [True]

        with killed(services.postgres):
            call, page, health = (http.get(path) for path in (LIST, "/", "/healthz"))
            assert http.get("/static/site/base.css").status_code == 200
        for answer in call, page, health:
            assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
        assert "Try again" in call.json()["detail"]
        assert "Back in a moment" in page.text
        wait_for(lambda: http.get("/healthz").status_code == 200)
        assert http.get(LIST).status_code == 200
    assert site.output.count("Answering 503") == 1  # so only one of them waited


@pytest.mark.large
def test_a_query_ends_if_it_is_endless_or_its_server_is_frozen(
    services, monkeypatch, django_db_blocker
):
    monkeypatch.setattr(patience, "GRACE_S", 1)
    monkeypatch.setenv("DATABASE_URL", services.postgres.url() + "?options=-cstatement_timeout=300")
    database = ConnectionHandler({"default": {}, "own": database_settings(None)})["own"]

    def ask(query):
        with django_db_blocker.unblock(), database.cursor() as cursor:
            return cursor.execute(query).fetchone()[0]

    with pytest.raises(OperationalError, match="statement timeout") as endless:
        ask("SELECT pg_sleep(1000)")
    assert will_pass(endless.value)

    backend = ask("SELECT pg_backend_pid()")
    os.kill(backend, signal.SIGSTOP)
    try:
        with pytest.raises(OperationalError, match="silent"):
            ask("SELECT 1")
    finally:
        os.kill(backend, signal.SIGCONT)
    database.close()
    assert ask("SELECT pg_backend_pid()") != backend
    database.close()
    database.close_pool()


@pytest.mark.django_db
def test_a_full_disk_outside_a_view_is_a_503_and_a_bug_is_still_a_500(monkeypatch):
    client = Client(raise_request_exception=False)

    def status_when_sessions_raise(error):
        def fail(*_):
            raise error

        monkeypatch.setattr(SessionStore, "is_empty", fail)
        return client.get("/").status_code

    assert status_when_sessions_raise(OSError(errno.ENOSPC, "No space left on device")) == 503
    assert status_when_sessions_raise(ConnectionError("The bucket is away")) == 503
    assert status_when_sessions_raise(KeyError("oops")) == 500


@pytest.mark.small_only
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("statement", "status"), [("CREATE TABLE no_room (a)", 503), ("SELECT * FROM missing", 500)]
)
def test_a_full_sqlite_is_a_503_and_a_wrong_query_is_not(monkeypatch, statement, status):
    def read():
        with closing(sqlite3.connect(":memory:")) as small:
            small.execute("PRAGMA max_page_count=1")
            try:
                small.execute(statement)
            except sqlite3.OperationalError as error:
                raise OperationalError from error

    monkeypatch.setattr("racecraft.pipeline.outages._read_database", read)
    assert Client(raise_request_exception=False).get("/healthz").status_code == status
