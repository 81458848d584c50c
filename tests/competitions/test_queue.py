import time
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from competitions.entries.closing import close_entries
from competitions.matches import heartbeat, leases, presence
from competitions.matches.models import Engine, Match, Result, Worker
from competitions.matches.queue import waiting_for_entry, worker_views
from competitions.matches.services import sweep
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import start
from tests.competitions.test_deadlines import change
from tests.factories import make_competition, upload, work


def play(count):
    return [finish(leases.claim()) for _ in range(count)]


def test_whoever_waits_is_told_while_all_workers_are_starting(ada, cup):
    entry = upload(ada, cup)
    presence.report(is_starting=True)
    assert "compile" in waiting_for_entry(entry).note
    assert [view.is_starting for view in worker_views()] == [True]

    presence.report()
    assert waiting_for_entry(entry).note == ""


def test_teams_take_turns_with_their_checks_and_see_their_place(ada, bob, cup):
    backlog = [upload(ada, cup) for _ in range(4)]
    single = upload(bob, cup)
    assert [waiting_for_entry(entry).place for entry in (*backlog, single)] == [1, 3, 4, 5, 2]
    assert [match.team.name for match in play(5)] == ["ada", "bob", "ada", "ada", "ada"]


def test_a_frozen_board_hides_how_many_are_ahead(ada, cup):
    change(cup, frozen_at=timezone.now())
    entry = upload(ada, cup)
    assert waiting_for_entry(entry).place is None


def test_one_teams_checks_hold_only_one_worker(ada, bob, cup):
    upload(ada, cup)
    upload(ada, cup)
    first = leases.claim()
    assert leases.claim() is None
    upload(bob, cup)
    assert leases.claim().held.get().team.name == "bob"
    finish(first)
    assert leases.claim().held.get().kind == "check"


def test_practice_goes_by_turns_and_having_played_alone_costs_nothing(ada, bob, cup):
    upload(ada, cup)
    finish_all()
    for _ in range(3):
        upload(ada, cup)
    play(4)
    upload(bob, cup)
    play(2)
    assert sorted(match.team.name for match in play(4)) == ["ada", "ada", "bob", "bob"]


def test_one_run_of_a_team_goes_ahead_of_a_stage_and_check_workers_take_neither(ada, cup, four):
    start(four)
    for _ in range(3):
        upload(ada, cup)
    for _ in range(3):
        finish(leases.claim(only_checks=True))

    assert leases.claim(only_checks=True) is None
    assert [match.kind for match in play(3)] == ["practice", "ranked", "ranked"]


def test_the_stages_of_two_competitions_take_turns(four):
    other = make_competition(baselines=["simple", "idle"])
    close_entries(actor=other.owner, competition=other)
    start(four)
    start(other)
    assert [match.competition for match in play(4)] == [four, other, four, other]


def test_a_worker_is_alive_until_it_stops_reporting(ada, cup):
    entry = upload(ada, cup)
    assert waiting_for_entry(entry).workers == 0
    presence.report()
    presence.report()
    leases.claim()
    assert waiting_for_entry(entry).workers == 1
    assert [view.is_busy for view in worker_views()] == [True]

    Worker.objects.update(last_seen=timezone.now() - timedelta(minutes=1))
    assert waiting_for_entry(entry).workers == 0


def test_a_worker_with_another_engine_takes_no_ranked_match(four):
    start(four)
    sweep()
    presence.report()
    Engine.objects.filter(discipline=four.discipline).update(version=999)

    assert leases.claim() is None
    assert worker_views()[0].mismatched == [four.discipline]
    waiting = waiting_for_entry(four.matches.last().seats.get().entry)
    assert (waiting.workers, "another engine version" in waiting.note) == (0, True)

    sweep()
    assert leases.claim() is None
    presence.announce_engines(alone=True)
    result = Result.objects.get(match=finish(leases.claim()))
    assert result.worker == Worker.objects.get().name
    assert set(result.versions) == {"Racecraft", "Python", "NumPy"}


def test_a_stored_file_that_has_gone_is_our_fault_and_is_named_so(ada, cup):
    entry = upload(ada, cup)
    default_storage.delete(entry.archive)
    work()
    entry.refresh_from_db()
    assert entry.status == "checking"
    assert "Our fault" in entry.detail
    assert "missing from the server's storage" in entry.detail


@pytest.mark.django_db(transaction=True)
def test_a_match_that_makes_no_progress_loses_its_lease(ada, cup, monkeypatch):
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(heartbeat, "STALL_SECONDS", 0.0)
    upload(ada, cup)
    lease = leases.claim()
    with heartbeat.Heartbeat(lease):
        for _ in range(1000):
            if not lease.held.exists():
                break
            time.sleep(0.01)
    assert "stopped making progress" in Match.objects.get().note
