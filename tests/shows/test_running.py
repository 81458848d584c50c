"""Queueing and running a show, with scripted results."""

import time
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.utils import timezone

from competitions.contests.interruptions import cancel_stage
from competitions.contests.models import Competition
from competitions.contests.progress import advance_all
from competitions.contests.rejudging import start_rejudge
from competitions.contests.stages import edit_stage
from competitions.errors import Refused
from competitions.matches.live.programmes import channel_programme, match_programme
from competitions.matches.selectors import visible_matches
from competitions.matches.services import sweep
from competitions.shows import services
from competitions.shows.pace import Pace
from competitions.shows.running_order import queue_of
from competitions.standings.selectors import current_board
from competitions.standings.services import freeze, publish
from simulation.timing.analysis.analyst import RaceAnalyst
from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import actions, by_skill, play, stage, start
from tests.factories import make_competition, make_user
from tests.pages.scene import Page, client_of, text_at
from tests.shows.rig import chair, scene, skip_to, tables

VISITOR = AnonymousUser()
RACES = {"kind": "races", "repeats": 2, "points": [10, 8, 6, 5]}


def queue_stage(cup, number, **more):
    return services.queue_stage(actor=cup.owner, stage=stage(cup, number), **more)


def queue(cup):
    return [str(item) for item in queue_of(cup.shows.last())]


def seen(cup, number, user=VISITOR):
    return visible_matches(user, competition=cup, stage=stage(cup, number)).count()


def later(seconds):
    return patch("time.time", return_value=time.time() + seconds)


def ranking(cup, number):
    rows = current_board(cup.owner, cup).stages[number - 1].rows
    return [(row.rank, row.entrant, round(row.score, 2)) for row in rows]


def test_the_clock_goes_on_without_a_jump_when_its_rate_changes():
    running = Pace(at=100, rate=1)
    paused = running.at_rate(0, now=110)
    assert [paused.reading(now) for now in (110, 110.5, 111, 500)] == [10, 10.5, 11, 11]
    assert (paused.airs_at(10.5), paused.airs_at(11.01)) == (110.5, float("inf"))
    fast = paused.at_rate(2, now=200).at_rate(4, now=200.5)
    assert [fast.reading(now) for now in (200.5, 201, 203)] == [11, 11, 19]
    assert fast.airs_at(19) == 203


def test_the_clock_alone_takes_a_show_through_its_phases_and_opens_the_result_at_the_flag(cup):
    play(cup, 1, 2)
    queue_stage(cup, 2)
    services.start(**chair(cup), confirm=True)
    phases = []
    for seconds in (0, 7, 9, 9.5, 11, 20, 31):
        with later(seconds):
            sweep()
        phases.append((scene(cup).phase, seen(cup, 2), seen(cup, 2, cup.owner)))
    assert phases == [
        *[("title", 0, 0)] * 2,
        *[("race", 0, 0)] * 2,
        ("result", 1, 1),
        ("standings", 1, 1),
        ("ended", 1, 1),
    ]


def test_a_paused_show_stands_and_a_site_that_was_down_skips_no_race(cup):
    play(cup, 1)
    queue_stage(cup, 1)
    services.start(**chair(cup), confirm=True)
    services.pause(**chair(cup))
    with later(3600):
        sweep()
        assert scene(cup).phase == "title"
        services.resume(**chair(cup))
    with later(7200):
        sweep()
        sweep()
    assert (scene(cup).phase, scene(cup).number) == ("race", 1)


def test_a_stage_that_has_not_run_is_waited_for(cup):
    play(cup, 1)
    queue_stage(cup, 2)
    services.start(**chair(cup), confirm=True)
    assert scene(cup).notice == f"Waiting for {stage(cup, 2)} to be played."
    with pytest.raises(Refused, match="Nothing else can be shown first"):
        services.skip(**chair(cup))
    start(cup, 2)
    sweep()
    assert "being played" in scene(cup).notice
    finish_all(by_skill)
    sweep()
    assert (scene(cup).phase, sorted(scene(cup).grid), seen(cup, 2)) == ("title", ["ann", "ben"], 0)


def test_a_match_that_was_set_aside_leaves_the_show(cup):
    play(cup, 1, 2)
    services.queue_matches(**chair(cup), match_ids=[stage(cup, 2).matches.get().pk])
    cancel_stage(actor=cup.owner, stage=stage(cup, 2), reason="Wrong track")
    assert services.start(**chair(cup), confirm=True).phase == "ended"


def test_hidden_venues_are_released_only_when_confirmed_and_once_entries_have_closed(cup):
    queue_stage(cup, 1)
    with pytest.raises(services.ReleaseUnconfirmed):
        services.start(**chair(cup))
    assert not Competition.objects.get(pk=cup.pk).is_released
    still_open = make_competition(baselines=["simple"])
    queue_stage(still_open, 1)
    with pytest.raises(Refused, match="would release the hidden tracks"):
        services.start(**chair(still_open), confirm=True)


def test_a_running_show_asks_before_it_takes_a_hidden_match(cup):
    play(cup, 1)
    services.queue_matches(**chair(cup), match_ids=[stage_of_practice(cup).first().pk])
    services.start(**chair(cup))
    with pytest.raises(services.ReleaseUnconfirmed):
        queue_stage(cup, 1)
    assert len(queue(cup)) == 1
    queue_stage(cup, 1, confirm=True)
    assert actions(cup)[-1] == "Released the hidden tracks"


def stage_of_practice(cup):
    return cup.matches.filter(kind="practice")


def test_the_queue_keeps_a_final_behind_what_decides_its_field(cup):
    play(cup, 1, 2)
    kept_for_last = stage(cup, 1).matches.first()
    queue_stage(cup, 2)
    for _ in range(2):
        queue_stage(cup, 1)
    show = services.queue_matches(**chair(cup), match_ids=[kept_for_last.pk])
    first, final = stage(cup, 1), stage(cup, 2)
    assert queue(cup) == [
        f"All of {first}",
        f"Match {kept_for_last.pk} ({first})",
        f"All of {final}",
    ]
    with pytest.raises(Refused, match="must come after"):
        services.move_item(**chair(cup), item_id=show.items.last().pk, position=0)
    with pytest.raises(Refused, match="cannot be in one show"):
        queue_stage(cup, 1, ghost_place=0)
    assert [table[0][1] for table in tables(cup)] == ["ben", "ben", "ben", "ann", "ann"]


def test_only_its_own_matches_and_its_own_organizers_make_a_show(cup):
    other = make_competition(baselines=["simple"])
    for match in (other.matches.last(), cup.matches.filter(kind="check").first()):
        with pytest.raises(Refused, match="not one that"):
            services.queue_matches(**chair(cup), match_ids=[match.pk])
    with pytest.raises(PermissionDenied):
        services.queue_stage(actor=make_user(organizer=True), stage=stage(cup))
    assert not cup.shows.exists()


def test_every_step_is_logged_once(cup):
    play(cup, 1)
    before = len(actions(cup))
    queue_stage(cup, 1)
    for step, more in [
        (services.start, {"confirm": True}),
        (services.pause, {}),
        (services.resume, {}),
        (services.set_speed, {"speed": 4}),
        (services.skip, {"cue": 1}),
        (services.end, {}),
    ]:
        step(**chair(cup), **more)
        step(**chair(cup), **more)
    assert [action.partition(":")[0] for action in actions(cup)[before:]] == [
        "Queued for the show",
        "Released the hidden tracks",
        "Started the show",
        "Paused the show",
        "Resumed the show",
        "Set the show's speed to 4",
        "Skipped in the show",
        "Ended the show",
    ]


def test_publishing_and_rejudging_wait_for_the_flag(cup):
    play(cup, 1)
    queue_stage(cup, 2)
    assert publish(**chair(cup)).number == 1  # it has nothing of the final
    play(cup, 2)
    assert "ann" in text_at(Client(), f"{cup.get_absolute_url()}leaderboard/1/")
    with pytest.raises(Refused, match="A show holds"):
        publish(**chair(cup))
    with pytest.raises(Refused, match="what a show holds"):
        start_rejudge(actor=cup.owner, stage=stage(cup, 2))
    services.start(**chair(cup), confirm=True)
    skip_to(cup, "result")
    assert publish(**chair(cup)).is_final


def test_the_demo_publishes_after_its_show(cup):
    play(cup, 1, 2)
    queue_stage(cup, 2)
    Competition.objects.update(is_demo=True)
    advance_all()
    assert not cup.publications.exists()
    services.end(**chair(cup))
    advance_all()
    assert cup.publications.exists()


def test_a_flag_opens_its_match_through_a_freeze_and_no_other(cup):
    freeze(**chair(cup))
    play(cup, 1)
    queue_stage(cup, 1)
    services.start(**chair(cup), confirm=True)
    skip_to(cup, "result")
    services.end(**chair(cup))
    assert (seen(cup, 1), seen(cup, 1, cup.owner)) == (1, 4)


@pytest.mark.parametrize(("is_started", "hours"), [(False, 7 * 24), (True, 12)])
def test_a_forgotten_show_lets_go_even_if_nothing_sweeps(cup, is_started, hours):
    play(cup, 1)
    code = queue_stage(cup, 1).code
    if is_started:
        services.start(**chair(cup), confirm=True)
        services.pause(**chair(cup))
    for waited, count in ((hours - 0.1, 0), (hours + 0.1, 4)):
        moment = timezone.now() + timedelta(hours=waited)
        with patch("django.utils.timezone.now", return_value=moment):
            assert seen(cup, 1) == count
            sweep()
    assert actions(cup)[-1] == "Ended a show that had been left standing"
    assert queue_stage(cup, 1).code == code


def test_those_who_are_watching_a_match_are_checked_again_when_it_is_queued(cup):
    match = stage_of_practice(cup).first()
    before = match_programme(match.pk)
    services.queue_matches(**chair(cup), match_ids=[match.pk])
    assert match_programme(match.pk) != before


@pytest.mark.parametrize(
    ("design", "first"),
    [
        (RACES, [10, 8, 6, 5]),
        ({"kind": "round_robin", "repeats": 1}, [3, 0]),
        ({"kind": "knockout", "repeats": 1}, [0, 0]),
        (RACES | {"grid_size": 3}, [10, 8]),
        ({"kind": "time_trial", "repeats": 2}, [1]),
    ],
)
def test_the_standings_build_up_to_the_stages_own(cup, design, first):
    edit_stage(actor=cup.owner, stage=stage(cup), **design)
    luck = iter(range(1000))
    play(cup, 1, score=lambda entry: by_skill(entry) + next(luck) * 7 % 23)
    whole = ranking(cup, 1)
    queue_stage(cup, 1)
    built = tables(cup)
    assert len(built) == stage(cup).matches.count()
    assert [score for _, _, score in built[0]] == first
    assert built[-1] == whole


def test_a_large_time_trial_is_raced_in_heats_of_middle_runs(cup):
    edit_stage(actor=cup.owner, stage=stage(cup), repeats=3)
    luck = iter([0] * 4 + [200] * 4 + [100] * 4)
    play(cup, 1, score=lambda entry: by_skill(entry) + next(luck))
    whole = ranking(cup, 1)
    show = queue_stage(cup, 1, ghost_place=0)
    with patch.object(RaceAnalyst, "most_ghosts", 3):
        built = tables(cup)
    assert [len(table) for table in built] == [2, 4] and built[-1] == whole
    middle = stage(cup).matches.filter(repeat=2).values_list("results__replay", flat=True)
    assert [name for airing in show.airings.all() for name in airing.replays] == list(middle)


def test_the_site_leads_to_a_running_show(cup):
    play(cup, 1, 2)
    address = queue_stage(cup, 2).get_absolute_url()
    assert address not in Page(Client().get("/")).links
    services.start(**chair(cup), confirm=True)
    for page in ("/", cup.get_absolute_url()):
        assert address in Page(Client().get(page)).links
    assert channel_programme(cup.slug).show_url == address
    assert Client().get(address.lower()).status_code == 200


def test_the_control_page_asks_before_it_releases_or_ends_and_explains_bad_input(cup):
    play(cup, 1)
    client, desk = client_of(cup.owner), f"{cup.get_absolute_url()}control/show/"

    def send(action, **fields):
        return Page(client.post(desk, {"action": action, **fields}, follow=True)).text

    assert "There is no show" in send("start")
    assert "Choose from 1 to 200" in send("matches")
    assert "not understood" in send("matches", matches="x")
    assert "Ghost race of" in send("stage", stage=stage(cup).pk, ghost_place=0)
    assert "Choose a speed" in send("speed", speed=3)
    assert "Release the hidden tracks?" in send("start")
    assert "Title card" in send("start", confirm="")
    assert "Skip to its result first" in send("remove", item=cup.shows.get().items.get().pk)
    assert "End the show?" in send("end")
    assert "The show is over" in send("end", confirm="")
