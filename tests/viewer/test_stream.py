"""The websockets, against a real server, worker, log and database."""

import threading
import time
from contextlib import suppress
from datetime import timedelta
from unittest.mock import patch

import numpy as np
import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.files.storage import default_storage
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from competitions.contests.services import release_venues
from competitions.entries.closing import close_entries
from competitions.matches import leases
from competitions.matches.live import connection, feed, station, wire
from competitions.matches.live.log import LogReader
from competitions.matches.live.models import Broadcast
from competitions.matches.live.places import log_files, log_of
from competitions.matches.live.recorder import live_log
from competitions.matches.models import Match
from competitions.matches.selectors import open_replay
from competitions.matches.services import sweep
from simulation.circuit.events import CircuitEvents
from simulation.replay import Replay
from tests.factories import make_user, upload, work
from tests.services import IS_LARGE
from tests.site_process import wait_for
from tests.viewer.matches import play_next, played, queue_match, quiet_competition
from tests.viewer.spectator import spectator

LONG_AGO = 3600
RAISES_A_SECRET = """\
class Controller:
    ticks = 0

    def act(self, obs):
        self.ticks += 1
        assert self.ticks <= 60, "secret"
        return {}
"""


@pytest.fixture
def competition(server):
    return quiet_competition()


def stored(match):
    with open_replay(AnonymousUser(), match) as file, Replay(file) as replay:
        chunks = [replay.frames(chunk) for chunk in range(replay.chunk_count)]
        return replay.presentation, np.concatenate(chunks)


def logged(match):
    reader, messages = LogReader(log_of(match.broadcasts.get().pk)), []
    while not messages or wire.read_header(messages[-1]).kind != wire.Kind.END:
        messages += wait_for(reader.read)
    return messages


def test_a_queued_match_starts_by_itself_and_airs_its_replays_frames_on_time(server, competition):
    match = queue_match(competition, ticks=120)
    with spectator(server, f"matches/{match.pk}/") as fan:
        assert "queue" in fan.programme(mode="waiting")["notice"]
        play_next()
        fan.programme(mode="live")
        runs, air_times = [], []
        while (got := fan.frames())[0] is not None:
            assert time.time() >= got[1].airs_at - feed.LEAD_SECONDS - 0.01
            runs.append(got[0])
            air_times.append(got[1].airs_at)
    assert got[1].first_frame == 121
    assert np.array_equal(np.concatenate(runs), stored(match)[1])
    assert np.diff(air_times) == pytest.approx([1, 1], abs=1e-5)


def test_the_clock_starts_during_the_simulation_and_waits_for_a_slow_worker(server, competition):
    presentation, frames = stored(played(competition, ticks=100, aired=False))
    match = queue_match(competition)
    lease = leases.claim()
    with spectator(server, f"matches/{match.pk}/") as fan, live_log(match, lease.attempt) as log:
        log.begin(presentation)
        log.frames(frames[:5])
        first, header = fan.frames()
        assert np.array_equal(first, frames[:5])
        time.sleep(0.2)
        logged_at = time.time()
        log.frames(frames[5:10])
        _, following = fan.frames()
    assert following.first_frame == 5
    assert following.airs_at > max(logged_at, header.airs_at + 0.2)


def test_late_joiners_share_the_present_and_one_reading_of_the_log(server, competition):
    match = played(competition, began_ago=30)
    path = f"matches/{match.pk}/"
    with (
        patch.object(feed, "LogReader", wraps=LogReader) as readers,
        spectator(server, path) as early,
        spectator(server, path) as late,
    ):
        headers = [fan.frames()[1] for fan in (early, late)]
        assert late.presentation["names"] == ["sample:simple", "sample:fast"]
    assert readers.call_count == 1
    assert min(header.first_frame for header in headers) >= 25 * 50
    starts = [header.airs_at - header.first_frame / 50 for header in headers]
    assert starts[0] == pytest.approx(starts[1], abs=1e-3)


def test_ten_cars_take_under_five_kilobytes_a_second(server, competition):
    assert sum(map(len, logged(played(competition, 10, ticks=1000)))) / 20 < 5000


def test_events_are_the_same_live_for_a_late_joiner_and_in_the_replay(server):
    competition = quiet_competition(["idle", "fast"])
    upload(make_user(), competition, RAISES_A_SECRET)
    work(1)
    competition.matches.all().delete()
    match = played(competition, 3, ticks=11_000, began_ago=100)
    told = [m for m in logged(match) if wire.read_header(m).kind == wire.Kind.EVENTS]
    live = [event for message in told for event in wire.read_events(message)]
    assert {"tick": 61, "kind": "retirement", "seats": [2], "why": "Crashed"} in live
    assert "secret" not in str(live)

    with spectator(server, f"matches/{match.pk}/") as late:
        late.binary(wire.Kind.EVENTS)
        so_far = wire.read_events(late.received[-1])
        header = late.frames()[1]
        starts_at = header.airs_at - header.first_frame / 50
        sent_by_now = 50 * (time.time() + feed.LEAD_SECONDS - starts_at) + 50
    assert so_far == live[: len(so_far)]
    assert live[len(so_far)]["tick"] > 5000
    assert so_far[-1]["tick"] < sent_by_now

    with spectator(server, f"matches/{match.pk}/?replay=1") as fan:
        replayed = []
        for first, count in (0, 10_000), (10_000, 1001):
            assert fan.binary(wire.Kind.EVENTS)[0][1:3] == (first, count)
            replayed += wire.read_events(fan.received[-1])
    assert replayed == live


def test_a_replays_frames_do_not_wait_for_its_events_which_are_found_once(server, competition):
    match = played(competition, ticks=10, aired=False)
    may_find, find = threading.Event(), CircuitEvents.find
    path = f"matches/{match.pk}/"

    def find_later(*arguments):
        assert may_find.wait(60)
        return find(*arguments)

    with (
        patch.object(CircuitEvents, "find", autospec=True, side_effect=find_later) as finding,
        spectator(server, path) as first,
        spectator(server, path) as second,
    ):
        for fan in first, second:
            fan.socket.send('{"chunk": 0}')
            fan.frames()
        may_find.set()
        for fan in first, second:
            fan.binary(wire.Kind.EVENTS)
    assert finding.call_count == 1


def test_a_dead_workers_match_waits_and_its_retry_airs_from_the_start(server, competition):
    presentation, frames = stored(played(competition, ticks=100, aired=False))
    match = queue_match(competition)
    dying = live_log(match, leases.claim().attempt)
    log = dying.__enter__()
    log.begin(presentation)
    log.frames(frames[50:])
    with spectator(server, f"matches/{match.pk}/") as fan:
        first_show = fan.programme(mode="live")["show"]
        fan.frames()
        leases.running().update(lease_expires_at=timezone.now())
        sweep()
        fan.until(lambda it: isinstance(it, dict) and "interrupted" in it.get("notice", ""))
        assert not log_files()

        Match.objects.update(available_at=timezone.now())
        play_next()
        assert fan.programme(mode="live")["show"] != first_show
        assert np.array_equal(fan.frames()[0][0], stored(match)[1][0])
    dying.__exit__(None, None, None)


def test_an_abandoned_attempt_goes_off_the_air(server, competition):
    match = queue_match(competition)
    with suppress(KeyError), live_log(match, leases.claim().attempt):
        assert Broadcast.objects.exists()
        raise KeyError
    assert not Broadcast.objects.exists()


def test_a_match_that_we_failed_says_so(server, competition):
    match = queue_match(competition)
    Match.objects.update(state=Match.State.PLATFORM_FAULT)
    with spectator(server, f"matches/{match.pk}/") as fan:
        assert "fault of ours" in fan.programme(mode="off")["notice"]


def test_logs_go_after_their_air_time_and_the_replay_takes_over(server, competition):
    over, on_air = played(competition), played(competition)
    with spectator(server, f"matches/{over.pk}/") as fan:
        assert fan.programme(mode="live")["has_replay"]
        over.broadcasts.update(ends_at=timezone.now() - timedelta(minutes=1))
        sweep()
        fan.programme(mode="replay", on_air=False)
    assert list(log_files()) == ([] if IS_LARGE else [on_air.broadcasts.get().pk])


def test_a_replay_gives_any_chunk_even_while_its_match_is_on_air(server, competition):
    match = played(competition, ticks=2100)
    with spectator(server, f"matches/{match.pk}/?replay=1") as fan:
        assert fan.programme(mode="replay", on_air=True)["frames"] == 2101
        for chunk in (2, 0):
            fan.socket.send(f'{{"chunk": {chunk}}}')
            frames, header = fan.frames()
            assert header.first_frame == 1000 * chunk
            assert np.array_equal(frames, stored(match)[1][1000 * chunk :][:1000])


@pytest.mark.parametrize("harm", ["cut", "deleted"])
def test_a_damaged_replay_gets_a_message(server, competition, harm):
    match = played(competition, ticks=10, aired=False)
    name = match.results.get().replay
    if harm == "cut":
        with default_storage.open(name, "r+b") as file:
            file.truncate(500)
    else:
        default_storage.delete(name)
    with spectator(server, f"matches/{match.pk}/") as fan:
        assert "cannot be read" in fan.programme(mode="off")["notice"]


def test_a_channel_prefers_a_race_stays_with_it_and_moves_on(server, competition):
    elsewhere = played(quiet_competition(), 3)
    with spectator(server, f"channel/{competition.slug}/") as fan:
        fan.programme(mode="off")
        solo = played(competition, 1)
        fan.programme(mode="live", match=solo.pk)
        race = played(competition, 2)
        fan.programme(mode="live", match=race.pk)

        nearly_over = played(competition, 2, began_ago=55)
        nearly_over.broadcasts.update(started_at=timezone.now() - timedelta(seconds=55))
        later = played(competition, 3)
        with spectator(server, f"channel/{competition.slug}/") as other:
            other.listen_for(2 * station.STATION_POLL_SECONDS)
            assert sum('"programme"' in m for m in other.received if isinstance(m, str)) == 1

        race.broadcasts.update(ends_at=timezone.now() - timedelta(minutes=1))
        assert fan.programme()["match"] == later.pk
        later.broadcasts.update(ends_at=timezone.now() - timedelta(minutes=1))
        assert fan.programme()["match"] == solo.pk
    assert not elsewhere.broadcasts.get().featured_at


def test_between_live_matches_the_site_plays_public_races_in_turn(server, competition):
    older, newer = (played(competition, ticks=10, aired=False) for _ in range(2))
    played(competition, 1, ticks=10, aired=False)
    with spectator(server, "channel/") as fan, spectator(server, "channel/?turn=1") as next_fan:
        assert fan.programme(mode="replay")["match"] == newer.pk
        assert next_fan.programme(mode="replay")["match"] == older.pk
        played(competition, ticks=10, aired=False)
        fan.listen_for(2 * station.STATION_POLL_SECONDS)
        assert sum('"programme"' in m for m in fan.received if isinstance(m, str)) == 1
        live = played(competition)
        assert fan.programme() | {"mode": "live", "match": live.pk} == next_fan.programme()


@pytest.mark.parametrize("began_ago", [5, LONG_AGO], ids=["live", "replay"])
def test_a_hidden_venue_reaches_only_its_organizer_until_released(server, competition, began_ago):
    match = played(competition, hidden=True, began_ago=began_ago)
    own_page = f"matches/{match.pk}/"
    refused = [
        (own_page, None),
        (f"{own_page}?replay=1", make_user()),
        (own_page, make_user(organizer=True)),
        ("channel/", competition.owner),
        (f"channel/{competition.slug}/", competition.owner),
    ]
    for path, user in refused:
        with spectator(server, path, user) as fan:
            programme = fan.programme()
            fan.socket.send('{"chunk": 0}')
            assert programme["mode"] == "off"
            assert "match" not in programme
            for message in fan.listen_for(0.15):
                assert isinstance(message, str)
                assert match.venue.name not in message

    with spectator(server, own_page, competition.owner) as organizer:
        organizer.binary(wire.Kind.PRESENTATION)
        assert organizer.presentation["venue_name"] == match.venue.name

    close_entries(actor=competition.owner, competition=competition)
    release_venues(actor=competition.owner, competition=competition)
    for path in (own_page, "channel/"):
        with spectator(server, path) as fan:
            fan.binary(wire.Kind.PRESENTATION)


def test_garbage_and_floods_end_only_their_own_connection(server, competition):
    match = played(competition, ticks=10, aired=False)
    path = f"matches/{match.pk}/"
    garbage = ["", "[" * 4000, '{"chunk": -1}', '{"chunk": 1e9}', '{"chunk": "0"}', b"\0\1"]
    with spectator(server, path) as bystander:
        for messages in [*([item] for item in garbage), ['{"chunk": 0}'] * 500]:
            with spectator(server, path) as pest, pytest.raises(ConnectionClosed) as closed:
                for message in messages:
                    pest.socket.send(message)
                pest.listen_for(20)
            assert closed.value.rcvd.code == connection.BAD_REQUEST
        bystander.socket.send('{"chunk": 999999999}')
        bystander.listen_for(0.2)
        bystander.socket.send('{"chunk": 0}')
        assert len(bystander.frames()[0]) == 11


def test_addresses_of_nothing_get_a_refusal(server):
    for path in (
        "matches/999999999999999999/",
        "channel/nobody/",
        "channel/?turn=%ff&" + "a&" * 1500,
    ):
        with spectator(server, path) as fan:
            assert fan.programme()["mode"] == "off"
    with pytest.raises(InvalidStatus, match="403"), spectator(server, "matches/x/"):
        pass
