import pytest

from competitions.contests import progress
from competitions.contests.interruptions import cancel_stage, pause_stage, resume_stage
from competitions.errors import Refused
from competitions.matches import leases
from competitions.matches.services import retry_faulted, sweep
from competitions.standings.selectors import current_board
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import actions, by_skill, order, play, stage, start, upset


def cancel(cup, number=1):
    cancel_stage(actor=cup.owner, stage=stage(cup, number), reason="Wrong track")


def test_a_pause_lets_running_matches_finish_and_starts_no_other(four, chair):
    start(four)
    finishing, interrupted = leases.claim(), leases.claim()
    for _ in range(2):
        pause_stage(actor=chair, stage=stage(four))
    finish(finishing, by_skill)
    leases.hand_back(interrupted.held)
    assert leases.claim() is None
    assert stage(four).matches.filter(state="finished").count() == 1

    resume_stage(actor=chair, stage=stage(four))
    finish_all(by_skill)
    assert order(four) == ["ann", "ben", "cy", "di"]
    assert [action.split()[0] for action in actions(four)[-3:]] == ["Started", "Paused", "Resumed"]


def test_a_stage_paused_during_its_last_match_finishes_once_resumed(four, chair):
    play(four, 1)
    start(four, 2)
    match = finish(leases.claim())
    pause_stage(actor=chair, stage=match.stage)
    progress.advance(match.stage)
    assert stage(four, 2).state == "paused"
    resume_stage(actor=chair, stage=match.stage)
    sweep()
    assert stage(four, 2).state == "finished"
    with pytest.raises(Refused, match="not under way"):
        pause_stage(actor=chair, stage=match.stage)


def test_nothing_of_a_cancelled_stage_counts_when_it_runs_again(four, chair):
    start(four)
    done, late, faulty = finish(leases.claim(), by_skill), leases.claim(), leases.claim()
    stale = done.stage
    faulty.held.update(state="platform_fault")
    cancel(four)

    assert not leases.renew(late)
    assert not finish(late, by_skill).results.exists()
    progress.advance(stale)
    assert retry_faulted(actor=chair, competition=four) == 0
    assert leases.claim() is None
    assert current_board(chair, four) is None

    play(four, 1, score=upset)
    assert order(four) == ["di", "cy", "ben", "ann"]
    assert done.results.count() == 1


def test_a_worker_that_was_scoring_cannot_finish_the_next_playing(four, monkeypatch):
    start(four)
    while lease := leases.claim():
        finish(lease)
    score = progress.placings

    def overtaken(*arguments):
        cancel(four)
        start(four)
        return score(*arguments)

    monkeypatch.setattr(progress, "placings", overtaken)
    progress.advance(stage(four))
    assert (stage(four).state, stage(four).table) == ("running", None)


def test_a_stage_read_before_it_started_is_not_scored_as_empty(four):
    stale = stage(four)
    start(four)
    while lease := leases.claim():
        finish(lease)
    progress.advance(stale)
    assert len(stage(four).placings) == 4


def test_stages_are_cancelled_from_the_last_back(four):
    play(four, 1, 2)
    with pytest.raises(Refused, match="Cancel it first"):
        cancel(four, 1)
    cancel(four, 2)
    cancel(four, 1)
    assert [stage(four, number).state for number in (1, 2)] == ["waiting", "waiting"]
    assert four.audit_events.first().reason == "Wrong track"
