"""Old practice replays expire. Published ones, and whatever is in use, never do."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from competitions.contests.services import run_stage
from competitions.entries.closing import close_entries
from competitions.entries.counting import choose_version, clear_choice
from competitions.errors import Refused
from competitions.files import expiry
from competitions.matches.live.programmes import channel_programme, match_programme
from competitions.matches.models import Result
from competitions.matches.services import sweep
from competitions.shows.services import queue_matches
from competitions.standings.selectors import practice_standings
from competitions.standings.services import freeze, publish
from racecraft.configuration.backends import practice_replay_days
from simulation.errors import BadInput
from tests.addresses import credentials
from tests.competitions.scripted import finish_all
from tests.factories import DRIVER, make_competition, make_user, upload


@pytest.fixture
def ada(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return make_user("ada")


@pytest.fixture
def cup(ada):
    return make_competition(practice_stays_open=True)


@pytest.fixture
def old(ada, cup):
    """A version that a later one has replaced."""
    first = new_version(ada, cup)
    new_version(ada, cup)
    return first


def new_version(user, cup):
    entry = upload(user, cup, f"{DRIVER}# {cup.matches.count()}\n")
    finish_all()
    entry.refresh_from_db()
    return entry


def pass_days(days):
    Result.objects.update(replay_wanted_at=F("replay_wanted_at") - timedelta(days=days))
    expiry.tidy_files()


def results_of(entry):
    return Result.objects.filter(match__seats__entry=entry)


def practice_run(entry):
    return results_of(entry).filter(match__kind="practice").first().match


def is_whole(entry):
    names = results_of(entry).values_list("replay", flat=True)
    return bool(names) and all(name and default_storage.exists(name) for name in names)


def test_a_replaced_versions_replays_expire_and_its_results_stay(
    old, cup, django_capture_on_commit_callbacks
):
    names, table = [result.replay for result in results_of(old)], practice_standings(cup)
    pass_days(179)
    assert is_whole(old)

    Result.objects.update(replay_wanted_at=F("replay_wanted_at") - timedelta(days=2))
    with django_capture_on_commit_callbacks(execute=True):
        sweep()

    assert [result.replay for result in results_of(old)] == [""] * len(names)
    assert not any(map(default_storage.exists, names))
    assert is_whole(old.entrant.entries.first()) and default_storage.exists(old.archive)
    assert practice_standings(cup) == table


def test_pages_and_the_api_say_when_a_replay_will_expire_and_that_it_has(old, ada, cup, client):
    match, signed_in = practice_run(old), credentials(ada)
    client.force_login(ada)
    api, page = f"/api/v1/matches/{match.pk}", match.get_absolute_url()
    day = str((timezone.now() + timedelta(days=180)).date())
    before = client.get(api, headers=signed_in).json()
    assert before["replay_expires_at"].startswith(day) and before["has_replay"]
    assert f'this one on <time datetime="{day}' in client.get(page).text

    pass_days(181)

    after = client.get(api, headers=signed_in).json()
    changes = {"has_replay": False, "replay_has_expired": True, "replay_expires_at": None}
    assert after == before | changes
    text = client.get(page).text
    assert "has expired" in text and "Download the replay" not in text and "Results" in text
    for address in (f"{api}/replay", f"{api}/offline"):
        refusal = client.get(address, headers=signed_in)
        assert refusal.status_code == 409 and "has expired" in refusal.json()["detail"]
    assert "has expired" in client.get(f"{cup.get_absolute_url()}ghosts/?run={match.pk}").text
    assert "has expired" in match_programme(match.pk).notice
    assert match.pk not in [each.match_id for each in channel_programme(cup.slug).showings]
    assert client.get(old.get_absolute_url()).status_code == 200
    with pytest.raises(Refused, match="can show"):
        queue_matches(actor=cup.owner, competition=cup, match_ids=[match.pk])


def test_a_replay_that_somebody_opens_starts_its_time_again(old, client):
    match = practice_run(old)
    pass_days(170)
    assert client.get(f"/api/v1/matches/{match.pk}/replay").status_code == 200

    pass_days(170)

    assert [result.match for result in results_of(old).exclude(replay="")] == [match]


def test_a_chosen_version_stays_until_a_whole_period_after_its_last_use(old, ada):
    choose_version(actor=ada, entry=old)
    pass_days(181)
    assert all(map(is_whole, old.entrant.entries.all()))

    clear_choice(actor=ada, entrant=old.entrant)
    finish_all()
    pass_days(179)
    assert is_whole(old)
    pass_days(2)
    assert not is_whole(old)


def test_the_version_on_a_frozen_table_stays(ada, cup):
    frozen = new_version(ada, cup)
    freeze(actor=cup.owner, competition=cup)
    between, _ = new_version(ada, cup), new_version(ada, cup)

    pass_days(181)

    assert is_whole(frozen) and not is_whole(between)


def test_published_matches_and_the_practice_of_their_versions_stay(ada, cup):
    published = new_version(ada, cup)
    close_entries(actor=cup.owner, competition=cup)
    run_stage(actor=cup.owner, stage=cup.stages.get(key="stage-1"))
    finish_all()
    publish(actor=cup.owner, competition=cup)
    cup.refresh_from_db()
    new_version(ada, cup)

    pass_days(5000)

    assert is_whole(published)
    assert {result.replay_wanted_at for result in Result.objects.filter(match__kind="ranked")} == {
        None
    }


def test_a_run_that_a_show_will_air_or_has_aired_stays(old, cup):
    queued, aired = (result.match for result in results_of(old).filter(match__kind="practice")[:2])
    show = queue_matches(actor=cup.owner, competition=cup, match_ids=[queued.pk])
    show.airings.create(grid=[], replays=[], seconds=1).matches.add(aired)

    pass_days(181)

    assert {result.match for result in results_of(old).exclude(replay="")} == {queued, aired}


def test_replays_from_before_the_upgrade_stay_unless_the_operator_says(old):
    Result.objects.update(replay_wanted_at=None)
    pass_days(5000)
    assert is_whole(old)

    call_command("expire_earlier_replays")
    pass_days(179)
    assert is_whole(old)
    pass_days(2)
    assert not is_whole(old)


def test_expiry_can_be_turned_off(old, settings, client):
    settings.PRACTICE_REPLAY_DAYS = None
    pass_days(5000)

    assert is_whole(old)
    assert client.get(f"/api/v1/matches/{practice_run(old).pk}").json()["replay_expires_at"] is None


def test_a_sweep_takes_one_batch_and_an_idle_one_two_queries(
    old, monkeypatch, django_assert_num_queries
):
    with django_assert_num_queries(2):
        expiry.tidy_files()
    monkeypatch.setattr(expiry, "BATCH", 1)

    pass_days(181)

    assert Result.objects.filter(replay="").count() == 1


@pytest.mark.parametrize(("given", "days"), [("", 180), (" 30", 30), ("Never", None)])
def test_the_period_is_a_setting(monkeypatch, given, days):
    monkeypatch.setenv("RACECRAFT_PRACTICE_REPLAY_DAYS", given)
    assert practice_replay_days() == days


@pytest.mark.parametrize("given", ["0", "-1", "1.5", "30d", "99999999999"])
def test_an_unclear_period_is_refused(monkeypatch, given):
    monkeypatch.setenv("RACECRAFT_PRACTICE_REPLAY_DAYS", given)
    with pytest.raises(BadInput, match="or `never`"):
        practice_replay_days()
