from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from competitions.contests.disqualification import disqualify
from competitions.contests.selectors import why_not_release, why_not_run
from competitions.contests.services import release_venues, run_stage
from competitions.contests.stages import edit_stage
from competitions.entries import services
from competitions.entries.allowances import grant, grant_to_person, newcomer_named
from competitions.entries.closing import close_entries, reopen_entries
from competitions.entries.counting import counting_entries
from competitions.errors import Refused
from competitions.matches.services import sweep
from tests.competitions.scripted import finish_all
from tests.factories import make_user, upload

MINUTE = timedelta(minutes=1)


def change(row, **values):
    type(row).objects.filter(pk=row.pk).update(**values)
    row.refresh_from_db()


def extend(chair, team, until):
    grant(actor=chair, entrant=team, extended_until=until, extra_tries=0, reason="Ill")


def why_not_start(cup):
    cup.refresh_from_db()
    return why_not_run(cup.stages.get(key="stage-1"))


def test_a_refusal_says_which_time_applies_on_the_competitions_clocks(ada, cup):
    change(cup, time_zone="Europe/Berlin", opens_at=datetime(2099, 7, 1, 7, tzinfo=UTC))
    with pytest.raises(Refused, match=r"not open yet.*1 Jul 2099, 09:00 Europe/Berlin"):
        upload(ada, cup)

    change(cup, opens_at=None, closes_at=datetime(2020, 1, 1, 22, 59, tzinfo=UTC))
    with pytest.raises(Refused, match=r"have closed.*1 Jan 2020, 23:59 Europe/Berlin"):
        upload(ada, cup)
    assert not cup.entrants.exists()


def test_an_upload_that_arrived_in_time_counts_though_entries_close_as_it_is_read(
    ada, cup, monkeypatch
):
    read = services.read_upload

    def read_past_the_deadline(*arguments):
        change(cup, closes_at=timezone.now())
        sweep()
        return read(*arguments)

    monkeypatch.setattr(services, "read_upload", read_past_the_deadline)
    entry = upload(ada, cup)
    finish_all()

    assert "just closed" in why_not_start(cup)
    assert entry.created_at < cup.closed_at == cup.closes_at
    assert list(counting_entries(cup)) == [entry]


def test_entries_close_by_themselves_once_and_stay_open_when_reopened(ada, chair, cup):
    entry = upload(ada, cup)
    finish_all()
    change(cup, closes_at=timezone.now() - MINUTE)
    sweep()
    sweep()

    entry.refresh_from_db()
    assert entry.is_pinned
    assert why_not_start(cup) == ""
    assert [event.actor for event in cup.audit_events.filter(action="Closed entries")] == [""]

    reopen_entries(actor=chair, competition=cup)
    sweep()
    assert upload(ada, cup).version == 2


def test_an_extension_lets_one_team_in_and_holds_back_stages_and_the_release(ada, bob, chair, cup):
    team, on_time = upload(ada, cup).entrant, upload(bob, cup)
    close_entries(actor=chair, competition=cup)
    extend(chair, team, timezone.now() + MINUTE)

    late = upload(ada, cup)
    with pytest.raises(Refused, match="have closed"):
        upload(bob, cup)
    finish_all()
    assert "ada has an extension until" in why_not_start(cup)
    assert "extension" in why_not_release(cup)
    assert cup.audit_events.filter(action__contains="deadline of ada", reason="Ill").exists()

    change(cup, closed_at=timezone.now() - 2 * MINUTE)
    change(team, extended_until=timezone.now() - MINUTE)
    with pytest.raises(Refused, match="Your extension ended"):
        upload(ada, cup)
    assert why_not_start(cup) == ""
    assert set(counting_entries(cup)) == {late, on_time}


def test_an_extension_makes_a_late_practice_upload_count(ada, chair, cup):
    change(cup, practice_stays_open=True)
    close_entries(actor=chair, competition=cup)
    late = upload(ada, cup)
    finish_all()
    assert not counting_entries(cup).exists()

    extend(chair, late.entrant, timezone.now() + MINUTE)
    assert list(counting_entries(cup)) == [late]


def test_somebody_who_has_not_entered_can_be_given_an_extension(ada, chair, cup):
    close_entries(actor=chair, competition=cup)
    person = newcomer_named(chair, cup, "ADA")
    with pytest.raises(Refused, match="to come"):
        grant_to_person(actor=chair, person=person, extended_until=cup.closed_at, extra_tries=0)
    assert not cup.entrants.exists()

    until = timezone.now() + MINUTE
    team = grant_to_person(actor=chair, person=person, extended_until=until, extra_tries=0)
    assert upload(ada, cup).entrant == team


@pytest.mark.parametrize("step", ["stage", "release"])
def test_no_extension_once_it_would_be_unfair(ada, chair, cup, step):
    team = upload(ada, cup).entrant
    finish_all()
    close_entries(actor=chair, competition=cup)
    if step == "stage":
        run_stage(actor=chair, stage=cup.stages.get(key="stage-1"))
    else:
        release_venues(actor=chair, competition=cup)

    with pytest.raises(Refused, match="too late"):
        extend(chair, team, timezone.now() + MINUTE)


def test_a_ladder_runs_on_through_an_extension_and_then_ends_them(ada, bob, chair, cup):
    ladder = cup.stages.get(key="stage-1")
    edit_stage(actor=chair, stage=ladder, kind="ladder")
    team = upload(ada, cup).entrant
    upload(bob, cup)
    finish_all()
    run_stage(actor=chair, stage=ladder)
    close_entries(actor=chair, competition=cup)
    extend(chair, team, timezone.now() + MINUTE)
    late = upload(ada, cup)
    finish_all()
    assert late in counting_entries(cup)

    extend(chair, team, None)
    sweep()
    finish_all()
    ladder.refresh_from_db()
    assert ladder.state == "finished"
    assert late.seats.filter(match__stage=ladder).exists()
    with pytest.raises(Refused, match="too late"):
        extend(chair, team, timezone.now() + MINUTE)


def test_an_extension_needs_a_deadline_to_extend_and_the_competitions_organizer(ada, chair, cup):
    team, soon = upload(ada, cup).entrant, timezone.now() + MINUTE
    with pytest.raises(Refused, match="no closing time"):
        extend(chair, team, soon)
    change(cup, closes_at=soon + MINUTE)
    with pytest.raises(Refused, match="after entries close"):
        extend(chair, team, soon)
    for outsider in (ada, make_user(organizer=True)):
        with pytest.raises(PermissionDenied):
            extend(outsider, team, soon + 2 * MINUTE)


def test_a_disqualified_team_cannot_upload(ada, chair, cup):
    disqualify(actor=chair, entrant=upload(ada, cup).entrant, reason="Copied")
    with pytest.raises(Refused, match="disqualified"):
        upload(ada, cup)
