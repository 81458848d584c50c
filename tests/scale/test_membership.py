"""Who may join a site. Machines are this process with other settings, on the run's PostgreSQL."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.conf import settings as current
from django.db import connection

from competitions.redis_server import impatient_client
from racecraft.accounts.models import Installation
from racecraft.configuration.datafolder import DataFolder
from racecraft.startup import marks, membership, signing
from racecraft.startup.opening import NotYet
from simulation.errors import BadInput
from tests.factories import make_competition
from tests.services import free_port, shared_services

pytestmark = [pytest.mark.large, pytest.mark.django_db]


@pytest.fixture
def join(settings, tmp_path, monkeypatch):
    assert connection.vendor == "postgresql", "This needs RACECRAFT_TEST_SIZE=large."
    monkeypatch.setattr(membership, "MARK_EVERY_S", 0.01)
    monkeypatch.setattr(membership, "_keep_marking", lambda site: None)
    monkeypatch.setattr(membership, "_announce", lambda role: None)
    signing.store_key("key")

    def join(role, folder="one", files="files", redis=""):
        settings.MEDIA_ROOT, settings.REDIS_URL = tmp_path / files, redis
        data = DataFolder(tmp_path / folder)
        data.prepare()
        return membership.join(data, role)

    return join


@pytest.fixture
def redis():
    return shared_services().redis.new_database()


@contextmanager
def running(role):
    with shared_services().postgres.connect(current.DATABASES["default"]["NAME"]) as other:
        other.execute(f"SET application_name = 'racecraft {role}'")
        yield
        other.execute("SET application_name = ''")


def assert_refused(join, complaint, *arguments, **options):
    with pytest.raises(BadInput, match=complaint) as raised:
        join(*arguments, **options)
    assert not isinstance(raised.value, NotYet)


def test_without_redis_a_site_keeps_to_one_folder(join, redis):
    assert join("web")
    with running("web"):
        assert not join("worker")
        assert_refused(join, "one machine", "worker", folder="two")
        assert_refused(join, "without Redis", "worker", redis=redis)


def test_another_redis_is_refused(join, redis):
    join("web", redis=redis)
    other = shared_services().redis.new_database()
    with running("web"):
        join("worker", folder="two", redis=redis)
        assert_refused(join, "site's broker", "worker", folder="two", redis=other)
        assert_refused(join, "Cannot use REDIS_URL", "worker", redis=redis.replace("//:", "//:x"))
    with running("worker"):
        assert_refused(join, "site's broker", "web", redis=other)


def test_a_redis_is_refused_while_another_site_runs_on_it(join, redis, monkeypatch):
    monkeypatch.setattr(membership, "MARK_EVERY_S", 0.3)
    stopped = threading.Event()

    def keep_marking():
        while not stopped.wait(0.01):
            client.set(marks.BROKER_KEY, "theirs")

    with impatient_client(redis) as client, ThreadPoolExecutor() as pool:
        client.set(marks.BROKER_KEY, "theirs")
        other_site = pool.submit(keep_marking)
        try:
            assert_refused(join, "Another site is running", "web", redis=redis)
        finally:
            stopped.set()
        other_site.result()
    assert marks.in_broker() == "theirs"
    assert join("web", redis=redis)
    assert marks.in_broker() == Installation.objects.get().mark


def test_a_worker_waits_for_a_web_process_to_mark_an_emptied_redis(join, redis):
    with pytest.raises(NotYet, match="not been served"):
        join("worker", redis=redis)
    join("web", redis=redis)
    with impatient_client(redis) as client:
        client.flushdb()
    with pytest.raises(NotYet, match="racecraft web"):
        join("worker", redis=redis)
    join("web", redis=redis)
    join("worker", redis=redis)


def test_a_web_process_starts_while_the_sites_own_redis_is_away_but_not_on_a_typo(join, redis):
    away = f"redis://127.0.0.1:{free_port()}/0"
    join("web", redis=redis)
    with pytest.raises(BadInput, match="Cannot use REDIS_URL"):
        join("web", redis=away)
    Installation.objects.update(broker=away)
    assert join("web", redis=away)


def test_files_may_move_while_the_site_is_stopped_and_the_old_place_is_then_refused(join, tmp_path):
    join("web")
    make_competition(baselines=["idle"])
    assert_refused(join, "were last in .*files", "web", files="moved")
    shutil.copytree(tmp_path / "files" / "entries", tmp_path / "moved" / "entries")
    join("web", files="moved")
    with running("web"):
        assert_refused(join, "site's files", "worker")


def test_a_new_site_is_refused_the_files_that_another_has_marked(join):
    join("web")
    Installation.objects.update(mark="", files="")
    assert_refused(join, "another's files, such as marks/", "web", folder="two")
    assert join("web", folder="two", files="empty")


def test_a_site_that_has_lost_its_files_can_be_told_to_go_on(join, tmp_path):
    join("web")
    make_competition(baselines=["idle"])
    shutil.rmtree(tmp_path / "files")
    with pytest.raises(BadInput, match="make an empty file") as raised:
        join("web")
    mark = tmp_path / "files" / str(raised.value).split()[-2]
    mark.parent.mkdir(parents=True)
    mark.touch()
    assert join("web")


def test_a_given_key_overrides_the_databases(join, settings, monkeypatch, tmp_path):
    settings.SECRET_KEY = given = 50 * "k"
    monkeypatch.setenv("RACECRAFT_SECRET_KEY", given)
    signing.use_stored_key(DataFolder(tmp_path))
    assert given == settings.SECRET_KEY
    monkeypatch.setenv("RACECRAFT_SECRET_KEY", "")
    signing.use_stored_key(DataFolder(tmp_path))
    assert settings.SECRET_KEY == "key"
