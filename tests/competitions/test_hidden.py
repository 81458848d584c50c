from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied

from competitions.contests.permissions import can_watch
from competitions.contests.selectors import venue_document, venues_for
from competitions.contests.services import release_venues, run_stage
from competitions.entries.closing import close_entries
from competitions.matches import worker
from competitions.matches.selectors import (
    SeatView,
    describe,
    describe_one,
    open_replay,
    public_matches,
    visible_matches,
)
from competitions.standings.services import publish
from simulation.replay import Replay
from tests.competitions.scripted import finish_all
from tests.factories import make_competition, make_user, run_stages, upload, work

# It passes its check, and then tries to carry out what it senses.
SPY = """\
class Controller:
    def reset(self, info):
        self.in_stage = info["rules"]["ticks"] == 201

    def act(self, obs):
        if self.in_stage:
            print("sensed", obs["track"])
            raise ValueError(f"smuggled {obs['track'][9]}")
        return {}
"""


@pytest.fixture
def spied(ada, chair):
    competition = make_competition(chair, ticks=201)
    upload(ada, competition, SPY)
    work(limit=1)
    finish_all()
    run_stages(competition, "stage-1")
    return competition.matches.get(kind="ranked")


def test_until_release_others_get_only_the_status_and_verdict(ada, chair, spied, visitor):
    competition, venue = spied.competition, spied.venue
    for user in (ada, visitor, make_user(organizer=True)):
        view = describe_one(user, spied)
        [seat] = view.seats
        bare = SeatView(0, "ada", seat.entrant_id, seat.entry_id, 1, is_own=user == ada)
        assert seat == replace(bare, status="error", verdict="Crashed")
        assert (view.venue_name, view.has_replay, view.ticks) == ("Hidden track 1", False, None)
        assert venue.name not in repr([view, venues_for(user, competition)])
        assert not can_watch(user, spied)
        with pytest.raises(PermissionDenied):
            open_replay(user, spied)
        with pytest.raises(PermissionDenied):
            venue_document(user, venue)
    assert spied not in public_matches()
    assert venue.name not in str(publish(actor=chair, competition=competition).document)

    view = describe_one(chair, spied)
    assert view.venue_name == venue.name
    assert "smuggled" in view.seats[0].detail


def test_after_release_output_stays_with_its_team(ada, bob, chair, spied, visitor):
    release_venues(actor=chair, competition=spied.competition)

    assert spied in public_matches()
    assert "sensed" in describe_one(ada, spied).seats[0].output
    for user in (bob, visitor):
        view = describe_one(user, spied)
        assert (view.venue_name, view.seats[0].failed_at_tick) == (spied.venue.name, 0)
        assert view.seats[0].output == view.seats[0].detail == ""
    with open_replay(visitor, spied) as file:
        assert "smuggled" not in repr(Replay(file).record)


def test_a_fault_in_a_hidden_match_keeps_its_text_out_of_logs_and_notes(chair, monkeypatch, caplog):
    competition = make_competition(chair, ["idle"])
    finish_all()

    def fail(match, *_):
        raise ValueError(match.venue.name)

    monkeypatch.setattr(worker, "play_match", fail)
    run_stages(competition, "stage-1")

    match = competition.matches.get(kind="ranked")
    assert "ValueError" in caplog.text
    assert "ValueError" in match.note
    assert match.venue.name not in caplog.text + match.note


def test_broadcasting_the_final_releases_the_venues(chair, visitor):
    competition = make_competition(chair, ["idle", "simple"])
    close_entries(actor=chair, competition=competition)
    run_stage(actor=chair, stage=competition.stages.get(key="stage-1"))
    finish_all()
    assert not public_matches().filter(kind="ranked").exists()

    run_stage(actor=chair, stage=competition.stages.get(key="stage-2"), broadcast=True)

    final = public_matches().get(stage__key="stage-2")
    assert final.is_aired
    assert can_watch(visitor, final)


def test_no_two_competitions_share_hidden_venues_or_seeds(chair):
    first, second = (make_competition(chair, ["idle"], venues=2) for _ in range(2))
    venues = [v for cup in (first, second) for v in cup.venues.filter(is_hidden=True)]
    assert len({str(venue.document) for venue in venues}) == 4
    assert len({stage.seed for cup in (first, second) for stage in cup.stages.all()}) == 6


def test_a_list_of_matches_takes_a_fixed_number_of_queries(ada, chair, django_assert_num_queries):
    make_competition(chair, ["idle", "simple"], practice_runs=3)
    finish_all()
    with django_assert_num_queries(16):
        assert len(describe(ada, visible_matches(ada))) == 18
