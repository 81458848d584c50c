from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.utils import timezone

from competitions.contests.models import Membership
from competitions.entries import quotas
from competitions.entries.closing import close_entries, reopen_entries
from competitions.entries.models import Entry
from competitions.entries.selectors import all_entries, entries_of, entry_archive, entry_for
from competitions.errors import FileRefused, Refused, TooManyUploads
from competitions.matches import leases
from competitions.matches.models import Match
from competitions.matches.selectors import describe, open_replay, visible_matches
from competitions.standings.selectors import practice_standings
from competitions.standings.snapshots import refresh_tables
from simulation.entry.archive import from_zip
from simulation.replay import Replay
from simulation.verification import verify
from tests.competitions.scripted import finish, finish_all
from tests.factories import CRASHER, DRIVER, make_competition, make_user, upload, work


def pinned(competition):
    return list(Entry.objects.filter(entrant__competition=competition, is_pinned=True))


def test_an_upload_joins_is_checked_and_practises(ada, cup, visitor):
    entry = upload(ada, cup, filename="C:\\work\\my driver.py")
    assert (entry.status, entry.version, entry.filename) == ("checking", 1, "my driver.py")
    assert list(entry.entrant.members.all()) == [ada]

    work()

    assert entry_for(ada, entry.pk).status == "ready"
    practice = describe(visitor, visible_matches(visitor, entry=entry))
    assert [(m.kind, m.is_aired, m.has_replay) for m in practice] == [("practice", True, True)] * 3
    with open_replay(visitor, Match.objects.get(pk=practice[0].pk)) as file:
        verify(Replay(file))
    [row] = practice_standings(cup).rows
    assert [cell.score for cell in row.cells] == [match.seats[0].score for match in practice]
    assert row.entrant == "ada"
    assert row.cells[0].score > 5


def test_a_crash_is_rejected_with_its_traceback_and_gets_no_practice(ada, cup):
    entry = upload(ada, cup, CRASHER)
    work()

    entry.refresh_from_db()
    assert entry.status == "rejected"
    assert entry.detail.startswith("Crashed")
    [check] = describe(ada, visible_matches(ada, entry=entry))
    assert "line 3" in check.seats[0].output
    assert practice_standings(cup).rows == ()


def test_text_that_no_database_takes_is_still_the_controllers_failure(ada, cup):
    source = CRASHER.replace("return 1 / 0", r"print('a\0b'); raise ValueError('\ud800\0')")
    entry = upload(ada, cup, source)
    work()

    entry.refresh_from_db()
    assert entry.status == "rejected"
    [check] = describe(ada, visible_matches(ada, entry=entry))
    assert "\0" not in entry.detail + check.seats[0].output


def test_a_file_refused_at_once_creates_nothing(ada, cup):
    with pytest.raises(FileRefused):
        upload(ada, cup, "not a zip", "entry.zip")
    assert not cup.entrants.exists()
    assert not cup.matches.exists()


def test_an_upload_that_loses_the_race_with_closing_leaves_no_file(ada, chair, cup):
    stale = type(cup).objects.get(pk=cup.pk)
    upload(ada, cup)
    close_entries(actor=chair, competition=cup)
    before = default_storage.listdir(f"entries/{cup.pk}")

    with pytest.raises(Refused, match="closed"):
        upload(ada, stale)

    assert default_storage.listdir(f"entries/{cup.pk}") == before


def test_versions_belong_to_the_team_and_are_private_to_it(ada, bob, chair, cup, visitor):
    first = upload(ada, cup)
    mate = make_user()
    Membership.objects.create(entrant=first.entrant, user=mate, competition=cup)
    second = upload(mate, cup, CRASHER)

    assert second.version == 2
    assert list(entries_of(ada, cup)) == list(all_entries(chair, cup)) == [second, first]
    with entry_archive(mate, first) as file:
        assert list(from_zip(file.read()).files.values()) == [DRIVER.encode()]
    for outsider in (bob, visitor, make_user(organizer=True)):
        assert entry_for(outsider, first.pk) is None
        assert not entries_of(outsider, cup).exists()
        assert not visible_matches(outsider, entry=first).exists()
        assert describe(outsider, Match.objects.all()) == []
        with pytest.raises(PermissionDenied):
            entry_archive(outsider, first)
    with pytest.raises(PermissionDenied):
        upload(visitor, cup)


def test_pending_checks_are_limited_per_team(ada, bob, cup):
    for _ in range(quotas.MAX_PENDING_CHECKS):
        upload(ada, cup)
    with pytest.raises(TooManyUploads, match="still being checked"):
        upload(ada, cup)
    assert upload(bob, cup).version == 1

    finish(leases.claim())
    assert upload(ada, cup).version == quotas.MAX_PENDING_CHECKS + 1


def test_uploads_are_limited_per_hour(ada, cup, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_UPLOADS_PER_HOUR", 2)
    first, _ = upload(ada, cup), upload(ada, cup)
    with pytest.raises(TooManyUploads, match="in 60 min"):
        upload(ada, cup)

    Entry.objects.filter(pk=first.pk).update(created_at=timezone.now() - timedelta(minutes=61))
    assert upload(ada, cup).version == 3


def test_checks_go_first_and_then_the_run_that_the_entrant_waits_for(ada, chair):
    competition = make_competition(chair, ["simple"])
    entry = upload(ada, competition)

    played = [finish(leases.claim()) for _ in range(2)]

    assert [(m.kind, m.seats.get().entry) for m in played] == [
        ("check", entry),
        ("practice", entry),
    ]


def test_closing_pins_the_latest_ready_version(ada, chair, cup):
    upload(ada, cup)
    good = upload(ada, cup)
    finish_all()
    upload(ada, cup, CRASHER)
    close_entries(actor=chair, competition=cup)
    work()
    assert pinned(cup) == [good]


def test_uploads_still_being_checked_at_closing_count_in_whatever_order_they_end(ada, chair, cup):
    upload(ada, cup)
    latest = upload(ada, cup)
    close_entries(actor=chair, competition=cup)
    assert pinned(cup) == []

    leases.record_fault(leases.claim().held, "its worker died")
    assert finish(leases.claim()).seats.get().entry == latest
    cup.matches.update(available_at=timezone.now())
    finish_all()

    assert pinned(cup) == [latest]


def test_a_late_upload_only_practises_unless_entries_reopen(ada, chair):
    competition = make_competition(chair, practice_stays_open=True)
    on_time = upload(ada, competition)
    close_entries(actor=chair, competition=competition)
    late = upload(ada, competition)
    finish_all()
    close_entries(actor=chair, competition=competition)

    assert pinned(competition) == [on_time]
    assert [row.version for row in practice_standings(competition).rows] == [2]

    reopen_entries(actor=chair, competition=competition)
    close_entries(actor=chair, competition=competition)
    assert pinned(competition) == [late]


def test_the_practice_table_keeps_a_version_until_the_next_has_played_everything(ada, cup):
    upload(ada, cup)
    finish_all()
    upload(ada, cup)
    for _ in range(3):
        finish(leases.claim())
        refresh_tables()
        assert [row.version for row in practice_standings(cup).rows] == [1]
    finish_all()
    assert [row.version for row in practice_standings(cup).rows] == [2]
