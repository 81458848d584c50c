import pytest

from competitions.contests import progress
from competitions.contests.disqualification import disqualify, reinstate
from competitions.errors import Refused
from competitions.matches import leases
from competitions.standings.selectors import current_board, practice_standings
from competitions.standings.services import publish
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import SKILL, by_skill, order, play, ranks, rule, stage, start


def test_those_behind_move_up_and_reinstating_restores_everything(four, chair):
    play(four, 1, 2)
    published = publish(actor=chair, competition=four)
    rule(disqualify, four, "ann")

    overall = current_board(chair, four).overall
    assert ranks(four) == [(1, "ben"), (2, "cy"), (3, "di")]
    assert [row.score for row in overall.rows] == [10, None, None]
    assert [each.entrant for each in overall.disqualified] == ["ann"]
    assert "ann" not in [row.entrant for row in practice_standings(four).rows]

    rule(reinstate, four, "ann")
    assert current_board(chair, four) == four.publications.get().board == published.board


def test_the_next_best_makes_the_cut_and_keeps_the_place_after_a_reinstatement(four):
    play(four, 1)
    rule(disqualify, four, "ann")
    play(four, 2)
    rule(reinstate, four, "ann")
    assert ranks(four) == [(1, "ben"), (2, "cy"), (3, "ann"), (4, "di")]


def test_those_who_went_out_level_stay_level(four):
    play(four, 1, 2, score=lambda entry: max(by_skill(entry), 25))
    assert [rank for rank, _ in ranks(four)] == [1, 2, 3, 3]


def test_one_disqualified_before_a_stage_does_not_play_it(four):
    rule(disqualify, four, "ben")
    play(four, 1)
    assert stage(four).matches.count() == 3


def test_a_disqualification_while_a_worker_scores_the_stage_is_not_lost(four, monkeypatch):
    start(four)
    while lease := leases.claim():
        finish(lease, by_skill)
    score = progress.placings

    def overtaken(*arguments):
        rule(disqualify, four, "ann")
        return score(*arguments)

    monkeypatch.setattr(progress, "placings", overtaken)
    progress.advance(stage(four))
    progress.advance_all()
    assert order(four) == ["ben", "cy", "di"]


def test_a_whole_field_can_be_disqualified(four):
    play(four, 1)
    start(four, 2)
    rule(disqualify, four, "ann")
    rule(disqualify, four, "ben")
    finish_all()
    assert ranks(four) == [(1, "cy"), (2, "di")]


def test_no_stage_starts_with_nobody(four):
    for name in SKILL:
        rule(disqualify, four, name)
    with pytest.raises(Refused, match="disqualified"):
        start(four)
