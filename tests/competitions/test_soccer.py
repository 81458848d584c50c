"""A game of two, and a discipline whose venues set different tasks."""

import pytest

from competitions.contests import stages, venues
from competitions.contests.creation import clone_competition, create_competition
from competitions.entries.practice import practice_matches
from competitions.errors import Refused
from competitions.matches.challenges import why_not_challenge
from competitions.matches.selectors import describe
from competitions.standings.continuous import table_so_far
from competitions.standings.scoring import board_of
from tests.factories import run_stages, upload, work

pytestmark = pytest.mark.small_only

STANDING = "class Controller:\n    def act(self, obs):\n        return {}\n"
# It passes the check, which has 400 ticks at most.
QUITTER = """\
class Controller:
    ticks = 0

    def act(self, obs):
        self.ticks += 1
        assert self.ticks <= 400
        return {}
"""


def soccer(chair, template, baselines=(), **numbers):
    return create_competition(
        actor=chair,
        discipline="soccer",
        template=template,
        title="Soccer",
        slug="soccer",
        baselines=baselines,
        numbers=numbers,
    )


def test_practice_is_against_the_samples_and_a_failure_forfeits(chair, ada, client):
    league = soccer(chair, "soccer-league", half_seconds=7, practice_runs=1)
    stages.edit_stage(actor=chair, stage=league.stages.first(), opponents=["idle", "chaser"])
    entry = upload(ada, league, QUITTER)
    work()
    played = describe(ada, practice_matches(ada, entry))
    assert [match.opponent for match in played] == ["idle", "chaser"]
    assert (played[0].goals, played[0].goals_note) == ((0, 3), "forfeit")
    [row] = table_so_far(league.stages.first())
    assert [figure.value for figure in row.figures[:5]] == [2, 0, 0, 2, 0]
    assert "0\N{EN DASH}3" in client.get(played[0].get_absolute_url()).text
    listed = client.get("/api/v1/competitions/soccer/matches?stage=practice").json()["items"]
    assert (listed[0]["opponent"], listed[0]["goals"]) == ("idle", [0, 3])


def test_ball_following_ranks_the_lowest_first_and_a_failure_last(chair, ada, bob):
    course = soccer(chair, "ball-following", ["simple"], venues=1, runs=1)
    upload(ada, course, QUITTER)
    upload(bob, course, STANDING)
    run_stages(course, "assessment")
    table = board_of(course).overall
    assert [row.entrant for row in table.rows] == ["sample:simple", "bob", "ada"]
    assert table.cell_unit == "m²" and table.rows[2].cells[0].score is None
    assert "played alone" in why_not_challenge(course, None)


def test_a_stage_keeps_to_one_task(chair):
    league = soccer(chair, "soccer-league")
    where = {"actor": chair, "competition": league, "is_hidden": True}
    with pytest.raises(Refused, match="cannot mix"):
        venues.choose_built_in_venue(**where, index=0, name="follow-one")
    solo = venues.choose_built_in_venue(**where, index=1, name="follow-one")
    stage = league.stages.get(key="league")
    [pitch] = stage.venues()
    with pytest.raises(Refused, match="cannot mix"):
        stages.edit_stage(actor=chair, stage=stage, venues=[pitch.pk, solo.pk])
    with pytest.raises(Refused, match="played alone"):
        stages.edit_stage(actor=chair, stage=stage, venues=[solo.pk])
    alone = stages.edit_stage(actor=chair, stage=stage, venues=[solo.pk], kind="solo")
    assert not alone.yardstick.higher_is_better
    assert venues.generate_venue(**where, index=1).task == "following"
    clone = clone_competition(actor=chair, competition=league, title="Again", slug="again")
    assert [venue.task for venue in clone.venues.filter(is_hidden=True)] == ["", "following"]
