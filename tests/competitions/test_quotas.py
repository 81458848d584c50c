from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from competitions.contests.models import Membership
from competitions.entries import quotas
from competitions.entries.allowances import grant
from competitions.entries.quotas import Quota, quota_for
from competitions.entries.services import record_verdict
from competitions.errors import Refused, TooManyUploads
from competitions.matches.models import Match
from tests.competitions.scripted import finish_all
from tests.competitions.test_concurrency import at_once
from tests.competitions.test_deadlines import change
from tests.factories import make_user, upload


def fail(entry):
    record_verdict(entry=entry, passed=False, detail="Crashed")


def test_the_daily_quota_is_the_teams_and_says_when_it_resets(ada, bob, cup):
    change(cup, uploads_per_day=2, time_zone="Asia/Tokyo")
    mate = make_user()
    Membership.objects.create(entrant=upload(ada, cup).entrant, user=mate, competition=cup)
    upload(mate, cup)

    with pytest.raises(TooManyUploads, match=r"2 uploads a day.*00:00 Asia/Tokyo"):
        upload(ada, cup)
    assert [quota_for(user, cup).left for user in (mate, bob)] == [0, 2]


def test_a_day_runs_from_midnight_to_midnight_even_when_the_clocks_change(ada, cup):
    change(cup, uploads_per_day=1, time_zone="Europe/Berlin")
    entry = upload(ada, cup)
    began = datetime(2030, 10, 26, 22, tzinfo=UTC)
    ends, second = began + timedelta(hours=25), timedelta(seconds=1)
    change(entry, created_at=began)

    moments = (began - second, began, ends - second, ends)
    assert [Quota.of(cup, entry.entrant, at).left for at in moments] == [1, 0, 0, 1]
    assert Quota.of(cup, entry.entrant, began).resets_at.astimezone(UTC) == ends


def test_failures_and_our_faults_cost_no_try(ada, cup):
    change(cup, uploads_in_total=1)
    fail(upload(ada, cup))
    stuck = upload(ada, cup)
    assert quota_for(ada, cup).left == 0
    Match.objects.filter(seats__entry=stuck).update(state="platform_fault")

    upload(ada, cup)
    with pytest.raises(Refused, match="1 upload in total"):
        upload(ada, cup)


def test_failing_uploads_have_their_own_cap(ada, cup, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_FAILURES_PER_HOUR", 2)
    fail(upload(ada, cup))
    fail(upload(ada, cup))
    with pytest.raises(TooManyUploads, match=r"failed their check.*in 60 min"):
        upload(ada, cup)


@pytest.mark.parametrize("limit", ["uploads_per_day", "uploads_in_total"])
def test_an_extra_try_is_good_once_beyond_either_limit(ada, chair, cup, limit):
    change(cup, **{limit: 1})
    team = upload(ada, cup).entrant
    grant(actor=chair, entrant=team, extended_until=None, extra_tries=1)
    fail(upload(ada, cup))
    upload(ada, cup)
    finish_all()

    with pytest.raises(Refused, match="quota"):
        upload(ada, cup)
    tomorrow = Quota.of(cup, team, quota_for(ada, cup).resets_at)
    assert (tomorrow.extra, tomorrow.left) == (0, int(limit == "uploads_per_day"))
    assert cup.audit_events.first().action == "Changed the extra tries of ada from 0 to 1"


@pytest.mark.django_db(transaction=True)
def test_simultaneous_uploads_cannot_pass_the_quota(ada, cup):
    change(cup, uploads_in_total=2)

    def try_to_upload():
        with suppress(Refused):
            return upload(ada, cup).version

    assert sorted(filter(None, at_once(try_to_upload))) == [1, 2]
