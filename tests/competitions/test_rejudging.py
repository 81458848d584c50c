import pytest
from django.core.exceptions import PermissionDenied

from competitions.contests.disqualification import disqualify, reinstate
from competitions.contests.interruptions import cancel_stage, pause_stage, resume_stage
from competitions.contests.permissions import can_watch
from competitions.contests.rejudging import apply_rejudge, drop_rejudge, start_rejudge
from competitions.contests.services import release_venues
from competitions.errors import Refused
from competitions.matches import leases
from competitions.matches.selectors import describe, open_replay, public_matches, visible_matches
from competitions.standings.previews import preview_of
from competitions.standings.selectors import current_board
from competitions.standings.services import publish
from tests.competitions.scripted import finish, finish_all
from tests.competitions.stewarding import actions, order, play, rule, stage, start, upset
from tests.factories import finished_competition, make_user, work


def rejudged(cup, number=1):
    rejudge = start_rejudge(actor=cup.owner, stage=stage(cup, number))
    finish_all(upset)
    return rejudge


def apply(rejudge):
    apply_rejudge(actor=rejudge.stage.competition.owner, rejudge=rejudge, reason="Slow worker")


def summary(moves):
    return [(move.entrant, move.before.rank, move.after.rank) for move in moves]


def test_the_preview_is_what_applying_does_and_old_results_are_kept(four, chair):
    play(four, 1, 2)
    published = publish(actor=chair, competition=four)
    old = stage(four, 2).matches.get()
    rejudge = rejudged(four, 2)
    assert summary(preview_of(chair, rejudge).overall) == [("ben", 2, 1), ("ann", 1, 2)]
    assert current_board(chair, four) == published.board

    apply(rejudge)
    apply(rejudge)
    assert order(four) == ["ben", "ann", "cy", "di"]
    assert stage(four, 2).matches.get().key == old.key
    assert actions(four).count(f"Applied the rejudge of {stage(four, 2)}") == 1
    table = four.publications.get().board.overall
    assert list(visible_matches(chair, stage=stage(four, 2), edition=table.edition)) == [old]
    with open_replay(chair, old) as replay:
        assert replay.read() == b"replay"
    with pytest.raises(Refused, match="already been applied"):
        drop_rejudge(actor=chair, rejudge=rejudge)


def test_a_changed_cut_is_shown_and_takes_effect_when_the_final_runs_again(four, chair):
    play(four, 1, 2)
    rejudge = rejudged(four)
    preview = preview_of(chair, rejudge)
    assert (preview.would_make_cut, preview.would_miss_cut) == (["di", "cy"], ["ben", "ann"])
    apply(rejudge)
    assert order(four) == ["ann", "ben", "di", "cy"]
    cancel_stage(actor=chair, stage=stage(four, 2), reason="New cut")
    play(four, 2, score=upset)
    assert order(four) == ["di", "cy", "ben", "ann"]


def test_a_dropped_rejudge_leaves_no_public_trace(four, chair, visitor):
    play(four, 1)
    release_venues(actor=chair, competition=four)
    entrant = four.entrants.first().members.get()

    def seen():
        matches = list(four.matches.all())
        return list(public_matches()), *(
            (
                list(visible_matches(user)),
                describe(user, matches),
                [match for match in matches if can_watch(user, match)],
            )
            for user in (visitor, entrant)
        )

    before, board = seen(), current_board(chair, four)
    rejudge = start_rejudge(actor=chair, stage=stage(four))
    finish(leases.claim(), upset)
    late = leases.claim()
    assert seen() == before
    assert preview_of(chair, rejudge) is None
    with pytest.raises(Refused, match="all its matches"):
        apply(rejudge)

    drop_rejudge(actor=chair, rejudge=rejudge)
    assert not finish(late).results.exists()
    assert leases.claim() is None
    assert (seen(), current_board(chair, four)) == (before, board)
    with pytest.raises(Refused, match="already been dropped"):
        apply(rejudge)


def test_the_disqualified_are_rejudged_too_so_that_they_can_be_reinstated(four):
    play(four, 1)
    rule(disqualify, four, "di")
    apply(rejudged(four))
    assert order(four) == ["cy", "ben", "ann"]
    rule(reinstate, four, "di")
    assert order(four)[0] == "di"


def test_an_open_rejudge_holds_up_what_depends_on_it(four, chair):
    with pytest.raises(Refused, match="Only a finished stage"):
        rejudged(four)
    play(four, 1)
    assert rejudged(four) == rejudged(four)
    with pytest.raises(Refused, match="Apply or drop"):
        start(four, 2)
    with pytest.raises(Refused, match="Apply or drop"):
        cancel_stage(actor=chair, stage=stage(four), reason="Never mind")


def test_only_its_organizer_steps_in(four):
    play(four, 1)
    rejudge, outsider = rejudged(four), make_user(organizer=True)
    for action, arguments in [
        (pause_stage, {"stage": stage(four)}),
        (resume_stage, {"stage": stage(four)}),
        (cancel_stage, {"stage": stage(four), "reason": "Mine"}),
        (disqualify, {"entrant": four.entrants.first(), "reason": "Mine"}),
        (start_rejudge, {"stage": stage(four)}),
        (apply_rejudge, {"rejudge": rejudge, "reason": "Mine"}),
        (drop_rejudge, {"rejudge": rejudge}),
    ]:
        with pytest.raises(PermissionDenied):
            action(actor=outsider, **arguments)


def test_steady_controllers_give_the_same_digests_in_the_sandbox(chair):
    cup = finished_competition(chair)
    rejudge = start_rejudge(actor=chair, stage=stage(cup))
    work()
    old, new = (
        list(each.matches.values_list("results__digest", flat=True))
        for each in (stage(cup), rejudge)
    )
    assert old == new and len(set(old)) == 2
    assert preview_of(chair, rejudge).in_stage == []
