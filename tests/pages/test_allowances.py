"""Deadlines, quotas, choices and challenges, as their pages show them."""

from datetime import UTC, datetime

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from competitions.entries.closing import close_entries
from competitions.entries.counting import restart_practice
from competitions.matches import presence
from tests.competitions.scripted import finish_all
from tests.competitions.test_deadlines import change
from tests.factories import make_competition, make_user, upload
from tests.pages.scene import client_of, text_at

pytestmark = pytest.mark.django_db

ENTER, VERSIONS, CHALLENGES, ALLOWANCES = (
    f"/competitions/cup/{page}/"
    for page in ("enter", "entries", "challenges", "control/allowances")
)


@pytest.fixture
def cup():
    return make_competition(slug="cup", baselines=["simple"])


@pytest.fixture
def ada():
    return make_user("ada")


def test_somebody_without_a_team_is_told_to_form_it_before_uploading(ada, cup):
    assert "Form your team" in text_at(client_of(ada), ENTER)
    upload(ada, cup)
    assert "Form your team" not in text_at(client_of(ada), ENTER)


def test_a_waiting_entrant_sees_the_quota_the_queue_and_the_workers(ada, cup):
    change(cup, uploads_per_day=5)
    upload(make_user(), cup)
    page, client = upload(ada, cup).get_absolute_url(), client_of(ada)

    assert "4 of 5 tries left today" in text_at(client, ENTER)
    assert "number 2 in the queue. No worker is alive" in text_at(client, page)
    presence.report()
    assert "1 worker is alive" in text_at(client, page)


def test_an_organizer_extends_the_deadline_of_a_student_who_has_not_uploaded(ada, cup):
    change(cup, time_zone="Europe/Berlin")
    close_entries(actor=cup.owner, competition=cup)
    chair, address = client_of(cup.owner), f"{ALLOWANCES}?account=ada"
    assert 'href="?account=ada"' in chair.get(ALLOWANCES, {"q": "Ada"}).text

    refused = chair.post(address, {"extended_until": "2020-05-01T12:00", "reason": "Was ill"})
    assert (refused.status_code, "Was ill" in refused.text) == (422, True)
    chair.post(address, {"extended_until": "2099-05-01T12:00", "extra_tries": "2"})

    team = ada.entrants.get()
    assert (team.extended_until, team.extra_tries) == (datetime(2099, 5, 1, 10, tzinfo=UTC), 2)
    assert 'value="2099-05-01T12:00"' in chair.get(ALLOWANCES, {"team": team.pk}).text
    assert "1 May 2099, 12:00" in text_at(chair, ALLOWANCES)
    assert "Your team has an extension until" in text_at(client_of(ada), ENTER)
    assert "Entries have closed" in text_at(client_of(make_user()), ENTER)


@pytest.mark.parametrize("asked", ["team=x", "team=" + "9" * 30, "person=0", "account=%00"])
def test_an_allowance_for_nobody_is_not_found(cup, asked):
    assert client_of(cup.owner).get(f"{ALLOWANCES}?{asked}").status_code == 404


def test_a_team_chooses_a_version_and_undoes_the_choice(ada, cup):
    first, _ = upload(ada, cup), upload(ada, cup)
    finish_all()
    client, address = client_of(ada), reverse("entry_choose", args=[first.pk])

    client.post(address)
    assert "Counts by choice" in text_at(client, first.get_absolute_url())
    client.post(f"{address}?clear=1")
    assert "Counts" not in text_at(client, first.get_absolute_url())
    assert text_at(client, VERSIONS).count("Ready Counts") == 1


def test_a_challenge_leads_to_its_race_and_is_listed(ada, cup):
    client = client_of(ada)
    assert "you need a version" in text_at(client, CHALLENGES)
    upload(ada, cup)
    finish_all()
    form = {"opponent": cup.entrants.get(is_baseline=True).pk, "venue": cup.venues.first().pk}

    assert client.post(CHALLENGES, form | {"opponent": 10**30}).status_code == 422
    assert client.post(CHALLENGES, form).url == cup.matches.last().get_absolute_url()
    finish_all()
    assert "ada v1 against sample:simple v1 Won" in text_at(client, CHALLENGES)


def test_code_that_has_gone_from_storage_is_said_to_be_missing(ada, cup):
    entry = upload(ada, cup)
    default_storage.delete(entry.archive)
    response = client_of(ada).get(reverse("entry_code", args=[entry.pk]), follow=True)
    assert "are missing from the server" in response.text


def test_versions_are_compared_only_under_the_present_rules(ada, cup):
    upload(ada, cup)
    address = reverse("entry_compare", args=[upload(ada, cup).pk])
    finish_all()
    assert "Run by run" in text_at(client_of(ada), address)

    practice = cup.stages.first()
    change(practice, definition=practice.definition | {"rules": {"ticks": 999}})
    restart_practice(cup)
    finish_all()
    assert "have not both finished a run" in text_at(client_of(ada), address)
