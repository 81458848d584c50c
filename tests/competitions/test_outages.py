"""What a worker makes of kills and outages, one at a time. tests/chaos has them all at once."""

import errno
import shutil
from datetime import timedelta
from types import SimpleNamespace

import psutil
import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from competitions.entries.quotas import quota_for
from competitions.entries.services import upload_entry
from competitions.matches import blame, leases, playing, presence, services, worker
from competitions.matches.models import Match, Worker
from tests.chaos.faults import sandbox_of
from tests.competitions.test_workers import expire_leases, raising
from tests.factories import CRASHER, DRIVER, make_competition, upload, work


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(leases, "PAUSE_PER_FAULT", timedelta(0))
    monkeypatch.setattr(worker, "OUTAGE_PAUSE_SECONDS", 0)


def state_of_check():
    return Match.objects.values_list("state", "faults").get(kind="check")


def test_a_controller_that_is_killed_again_and_again_is_never_blamed(ada, cup, monkeypatch):
    entry = upload(ada, cup)
    with monkeypatch.context() as patch:
        kill = lambda *_: [each.kill() for each in sandbox_of(psutil.Process())[-1]]  # noqa: E731
        patch.setattr(playing._Watched, "begin", kill)
        assert work(limit=3) == 3
    assert state_of_check() == ("queued", 3)
    assert "killed from outside" in Match.objects.get().note

    work(limit=1)
    entry.refresh_from_db()
    assert (entry.status, entry.seats.filter(had_second_chance=True).count()) == ("ready", 0)


def test_a_program_that_may_have_killed_itself_gets_one_more_check_and_no_third(ada, cup):
    upload(ada, cup)
    match = Match.objects.get()
    [seat] = seats = list(match.seats.all())
    killed = SimpleNamespace(results=[SimpleNamespace(verdict="Killed")])
    with pytest.raises(blame.SecondChance):
        blame.doubt(match, seats, killed)
    seat.had_second_chance = True
    assert blame.doubt(match, seats, killed) is None


@pytest.mark.parametrize("outage", [OSError(errno.ENOSPC, "Full"), ConnectionError()])
def test_an_outage_of_the_storage_is_no_fault_however_long(ada, cup, monkeypatch, outage):
    entry = upload(ada, cup)
    with monkeypatch.context() as patch:
        patch.setattr(worker, "play_match", raising(outage))
        work(limit=leases.MAX_FAULTS + 1)
    entry.refresh_from_db()
    assert (state_of_check(), entry.detail[:16]) == (("queued", 0), "Waiting, because")


def test_a_failure_on_a_full_disk_is_judged_once_there_is_room(ada, cup, monkeypatch):
    entry = upload(ada, cup, CRASHER)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        work(limit=1)
    assert state_of_check() == ("queued", 0)
    work(limit=1)
    entry.refresh_from_db()
    assert entry.status == "rejected"


def test_a_match_that_was_set_aside_is_tried_again_ever_more_rarely(ada, cup):
    upload(ada, cup)
    Match.objects.update(faults=leases.MAX_FAULTS - 1)
    for rest in (leases.FIRST_REST, 2 * leases.FIRST_REST):
        assert leases.claim()
        expire_leases()
        services.sweep()
        match = Match.objects.get()
        assert match.state == "platform_fault"
        assert rest / 2 < match.available_at - timezone.now() <= rest
        Match.objects.update(available_at=timezone.now())
        services.sweep()


def test_a_dead_workers_match_does_not_wait_for_its_lease(ada, bob, cup):
    upload(ada, cup), upload(bob, cup)
    presence.report()
    ours, theirs = leases.claim(), leases.claim()
    theirs.held.update(worker="elsewhere:1")
    services.write_off(presence.own_name())
    assert (leases.renew(ours), leases.renew(theirs), Worker.objects.count()) == (False, True, 0)


def test_a_worker_whose_clock_is_an_hour_behind_keeps_its_lease(ada, cup, monkeypatch):
    upload(ada, cup)
    behind = timezone.now() - timedelta(hours=1)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: behind)
        lease = leases.claim()
    services.sweep()
    # With SQLite there is one machine, and so one clock.
    assert lease.held.exists() == (connection.vendor == "postgresql")


def test_a_key_that_lapses_lets_a_team_go_back_to_an_older_file(ada, cup):
    form = {"actor": ada, "competition": cup, "filename": "a.py", "key": "k", "key_lapses": True}
    sources = [DRIVER, DRIVER, CRASHER, DRIVER, DRIVER]
    assert [upload_entry(**form, data=each.encode()).version for each in sources] == [1, 1, 2, 3, 3]


def test_an_upload_sent_again_under_its_key_is_taken_once(ada, bob, chair):
    cup = make_competition(chair)
    cup.uploads_in_total = 2
    cup.save()

    def send(user, key, source=DRIVER):
        data = source.encode()
        return upload_entry(actor=user, competition=cup, filename="a.py", data=data, key=key)

    first = send(ada, "one")
    assert (send(ada, "one"), quota_for(ada, cup).left) == (first, 1)
    changed = send(ada, "one", CRASHER)
    assert len({first, changed, send(bob, "one"), send(bob, "two")}) == 4
    assert (quota_for(ada, cup).left, send(ada, "one", CRASHER)) == (0, changed)


def test_a_database_that_goes_while_an_answer_is_written_gives_503(client, cup, monkeypatch):
    gone = raising(OperationalError("server closed the connection"))
    monkeypatch.setattr("racecraft.api.areas.stages.stage_progress", gone)
    assert client.get(f"/api/v1/competitions/{cup.slug}/stages/stage-1").status_code == 503
