import pytest
from django.core.exceptions import PermissionDenied

from competitions.contests import audit, creation, services
from competitions.entries import closing
from competitions.errors import Refused
from competitions.matches.services import retry_faulted
from competitions.standings.services import publish
from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import actions, stage, start
from tests.factories import SHORT, make_user


def test_each_action_is_logged_once_however_often_it_is_asked_for(four, chair):
    def twice(action):
        for _ in range(2):
            action(actor=chair, competition=four)

    twice(closing.reopen_entries)
    twice(closing.close_entries)
    start(four)
    start(four)
    stage(four).matches.update(state="platform_fault")
    twice(retry_faulted)
    finish_all()
    twice(services.release_venues)
    twice(publish)
    assert actions(four) == [
        "Created the competition",
        "Closed entries",
        "Reopened entries",
        "Closed entries",
        f"Started {stage(four)}",
        "Retried 4 platform faults",
        "Released the hidden tracks",
        "Made publication 1",
    ]
    assert {event.actor for event in audit.events_for(chair, four)} == {"chair"}


def test_the_demos_own_steps_name_nobody(db):
    [demo] = creation.create_demos(numbers=SHORT)
    assert actions(demo) == ["Created the competition", "Closed entries", f"Started {stage(demo)}"]
    assert {event.actor for event in demo.audit_events.all()} == {""}


def test_an_action_that_cannot_be_logged_does_not_happen(four, monkeypatch):
    monkeypatch.setattr(audit, "record", None)
    with pytest.raises(TypeError):
        start(four)
    assert (stage(four).state, stage(four).matches.count()) == ("waiting", 0)


def test_the_log_is_its_organizers_and_never_changes(cup):
    with pytest.raises(PermissionDenied):
        audit.events_for(make_user(organizer=True), cup)
    with pytest.raises(TypeError):
        cup.audit_events.get().save()


def test_a_reason_keeps_its_lines_and_has_limits():
    assert audit.clean_reason(" Copied\r\ncode\0 ") == "Copied\ncode"
    for bad in (" \n", "x" * (audit.MAX_REASON + 1)):
        with pytest.raises(Refused):
            audit.clean_reason(bad)
