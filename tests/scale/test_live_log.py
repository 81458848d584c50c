"""The live log on a real Redis, and what spectators get when a log is lost."""

import signal
import threading
from datetime import timedelta
from unittest.mock import DEFAULT, patch

import pytest
from django.utils import timezone

from competitions import redis_server
from competitions.matches.live import consumers, feed, replays, services, station, streams, wire
from competitions.matches.live.log import LogReader, LogWriter
from competitions.matches.live.models import Broadcast
from competitions.matches.live.places import log_of
from tests.services import Services
from tests.site_process import wait_for
from tests.viewer.conftest import server  # noqa: F401
from tests.viewer.matches import played, quiet_competition
from tests.viewer.spectator import spectator


@pytest.fixture
def redis(settings):
    with Services() as own:
        settings.REDIS_URL = own.redis.url()
        own.redis.client = redis_server.impatient_client(settings.REDIS_URL)
        yield own.redis


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(feed, "DRY_SECONDS", 0.1)
    monkeypatch.setattr(station, "REST_FACTOR", 0)  # its first look may import every page
    monkeypatch.setattr(services, "SENDING", timedelta())


def senders():
    return [thread for thread in threading.enumerate() if thread.name == "live log"]


@pytest.mark.large
@pytest.mark.parametrize("loss", ["flush", "restart"])
def test_a_reader_misses_and_repeats_nothing_when_redis_loses_a_growing_log(redis, loss):
    writer, reader = LogWriter(log_of(1)), LogReader(log_of(1))
    writer.append(b"one")
    assert wait_for(reader.read) == [b"one"]
    if loss == "flush":
        redis.client.flushall()
    else:
        redis.kill()
        assert reader.read() == []
        redis.start()
    writer.append(b"two")
    assert wait_for(reader.read) == [b"two"]
    assert LogReader(log_of(1)).read() == [b"one", b"two"]
    writer.close()


@pytest.mark.large
def test_every_log_expires(redis):
    writer, key = LogWriter(log_of(1)), log_of(1).key
    writer.append(b"one")
    wait_for(lambda: redis.client.exists(key))
    assert 0 < redis.client.ttl(key) <= streams.UNFINISHED_KEPT_FOR.total_seconds()
    writer.close(kept_until=timezone.now() + timedelta(hours=1))
    wait_for(lambda: 3500 < redis.client.ttl(key) <= 3600)


@pytest.mark.large
def test_a_match_ends_while_its_log_still_waits_for_a_frozen_redis(
    transactional_db, redis, monkeypatch
):
    monkeypatch.setattr(redis_server, "PATIENCE_S", 600)
    competition = quiet_competition(["idle"])
    redis.process.send_signal(signal.SIGSTOP)
    match = played(competition, 1, ticks=200)
    assert senders()
    redis.process.send_signal(signal.SIGCONT)
    wait_for(lambda: not senders())
    assert LogReader(log_of(match.broadcasts.get().pk)).read()


@pytest.mark.large
@pytest.mark.usefixtures("impatient")
def test_after_a_flush_spectators_get_the_replay_and_the_next_match_is_live(server, redis):  # noqa: F811
    competition = quiet_competition(["idle"])
    lost, _ = (played(competition, 1) for _ in range(2))
    wait_for(lambda: not senders())
    redis.client.flushall()
    later = played(competition, 1)
    wait_for(lambda: not senders())
    with spectator(server, f"matches/{lost.pk}/") as fan:
        fan.programme(mode="replay")
    assert Broadcast.objects.get().match == later
    with spectator(server, f"matches/{later.pk}/") as fan:
        assert len(fan.frames()[0])


@pytest.mark.usefixtures("impatient")
def test_a_log_that_cannot_be_written_costs_only_the_broadcast(server, settings, tmp_path):  # noqa: F811
    settings.REDIS_URL, settings.DATA_DIR = "", tmp_path
    (tmp_path / "live").touch()
    match = played(quiet_competition(["idle"]), 1)
    assert match.faults == 0
    with spectator(server, f"matches/{match.pk}/") as fan:
        fan.programme(mode="replay")


def test_a_spectator_waits_out_an_outage_of_the_storage(server, monkeypatch):  # noqa: F811
    match = played(quiet_competition(["idle"]), 1, ticks=100, aired=False)
    monkeypatch.setattr(consumers, "RESTART_SECONDS", 0)
    outage = [ConnectionError, ConnectionError, DEFAULT]
    with (
        patch.object(replays, "open_replay", wraps=replays.open_replay, side_effect=outage),
        spectator(server, f"matches/{match.pk}/") as fan,
    ):
        fan.binary(wire.Kind.PRESENTATION)
    assert fan.presentation["names"] == ["sample:idle"]
