"""The operator's page and its call."""

from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.contests.models import Competition
from competitions.matches import bookkeeping, leases, presence
from competitions.matches.models import Fault, Match, Tally, Worker
from competitions.shows.services import queue_matches
from racecraft.accounts.services import create_token
from racecraft.monitoring import work as site_work
from tests.browser import chromium
from tests.factories import make_competition, make_user, upload, work
from tests.operating.rig import fail_next
from tests.viewer.conftest import server  # noqa: F401


@pytest.fixture
def shown(client):
    def page_and_call(user):
        client.force_login(user)
        token = {"Authorization": f"Bearer {create_token(user=user, name='test')}"}
        call = client.get("/api/v1/operations", headers=token)
        return client.get("/operations/").text, call.json()

    return page_and_call


def test_an_empty_site_says_what_would_show_and_what_to_do(chair, shown, client):
    page, call = shown(chair)

    for words in ("No worker is alive", "Nothing is waiting", "No match has finished", "No fault"):
        assert words in page
    assert (call["workers"], call["faults"], len(call["minutes"])) == ([], [], 60)
    assert 'href="/operations/"' in client.get("/competitions/").text


def test_the_queue_has_each_class_with_its_depth_and_oldest_wait(cup, chair, shown):
    for name in ("bo", "cy", "di"):
        upload(make_user(name), cup)
    leases.claim()
    _, paused, oldest, _ = Match.objects.values_list("pk", flat=True)
    Match.objects.filter(pk=paused).update(is_paused=True)
    Match.objects.filter(pk=oldest).update(created_at=timezone.now() - timedelta(minutes=7))
    leases.explain(Match.objects.filter(pk=oldest), "Waiting, because a disk is full.")
    presence.report()

    page, call = shown(chair)

    checks, *others = call["queue"]["classes"]
    assert (checks["name"], checks["running"], checks["waiting"]) == ("check", 1, 2)
    assert 420 <= checks["oldest_wait_s"] < 480
    assert [(each["waiting"], each["oldest_wait_s"]) for each in others] == [(0, 0)] * 4
    assert [worker["is_busy"] for worker in call["workers"]] == [True]
    assert "7 min" in page
    assert "a disk is full" in page
    assert "Paused stages hold 1 match." in page


def test_a_fault_is_still_listed_once_its_match_has_finished(cup, chair, shown):
    failed = fail_next()
    work(1)

    page, call = shown(chair)

    [fault] = call["faults"]
    assert (fault["match"], fault["attempt"], fault["state"]) == (failed, 1, "finished")
    assert fault["worker"] == presence.own_name()
    assert sum(minute["matches"] for minute in call["minutes"]) == 1
    assert "Its worker stopped answering" in page
    assert "<strong>1 match</strong>" in page


def test_another_organizer_learns_of_a_fault_but_not_whose_it_was(cup, shown):
    fail_next()

    page, call = shown(make_user(organizer=True))

    [fault] = call["faults"]
    assert {name for name, value in fault.items() if value} == {"at", "worker", "reason"}
    assert "Its worker stopped answering" in page
    for secret in (cup.slug, cup.title, "/matches/"):
        assert secret not in page + str(call)


def test_an_organizer_who_competes_under_a_freeze_cannot_see_how_busy_rivals_are(cup, chair, shown):
    rival = make_user(organizer=True)
    upload(rival, cup)
    assert shown(rival)[1]["queue"]

    Competition.objects.update(frozen_at=timezone.now())

    page, call = shown(rival)
    assert call["queue"] is call["minutes"] is None
    assert "frozen competition" in page
    assert shown(chair)[1]["queue"]


def test_a_show_hides_the_throughput_and_the_match_of_a_fault(cup, chair, shown):
    work(1)
    failed = fail_next()
    work()
    assert shown(chair)[1]["faults"][0]["match"] == failed

    queue_matches(actor=chair, competition=cup, match_ids=[failed])

    page, call = shown(chair)
    assert call["minutes"] is call["faults"][0]["match"] is None
    assert "a show holds" in page
    assert shown(make_user(organizer=True))[1]["minutes"]


def test_only_the_latest_faults_are_kept_and_all_are_counted(cup, monkeypatch):
    monkeypatch.setattr(bookkeeping, "FAULTS_KEPT", 2)
    monkeypatch.setattr(leases, "MAX_FAULTS", 3)

    for reason in ("first", "second", "third"):
        fail_next(reason)

    assert sorted(Fault.objects.values_list("reason", flat=True)) == ["second", "third"]
    assert site_work.totals()["faults"] == 3
    assert site_work.queue().given_up == 1


def test_old_minutes_become_one_row_with_the_same_sums(db):
    now = bookkeeping.this_minute()
    for hours in (1, 3, 4, 50):
        Tally.objects.create(minute=now - timedelta(hours=hours), matches=hours, seconds=1)

    bookkeeping.note_finish(0.5)

    assert Tally.objects.count() == 3
    assert site_work.totals() == {"matches": 59, "seconds": 4.5, "faults": 0}
    assert sum(minute.matches for minute in site_work.last_minutes()) == 1


def test_the_open_page_keeps_itself_current(server, client, monkeypatch):  # noqa: F811
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    competition = make_competition()
    client.force_login(competition.owner)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": server.url}

    with chromium() as browser:
        page = browser.new_page(width=360)
        page.context.add_cookies([cookie])
        page.goto(f"{server.url}/operations/")
        page.get_by_text("No worker is alive").wait_for()

        upload(make_user(), competition)
        fail_next()
        Worker.objects.create(name="far:7", engines={}, versions={}, last_seen=timezone.now())

        for words in ("far:7", "Checks of uploads", "Trying again"):
            page.get_by_text(words).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert not browser.errors
