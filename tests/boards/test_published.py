"""What a publication stands for, whatever changes round it."""

from competitions.contests.stages import edit_stage
from competitions.entries.closing import close_entries
from competitions.standings.scoring import board_of
from competitions.standings.services import freeze, publish
from tests.competitions.stewarding import play, stage


def test_a_ladders_published_standings_are_not_its_frozen_table(cup, client):
    edit_stage(actor=cup.owner, stage=stage(cup), kind="ladder")
    freeze(actor=cup.owner, competition=cup)
    close_entries(actor=cup.owner, competition=cup)
    play(cup, 1)
    rows = publish(actor=cup.owner, competition=cup).board.overall.rows

    given = client.get("/api/v1/competitions/cup/standings?stage=stage-1").json()["rows"]

    assert len(given) == 4
    assert [row["score"] for row in given] == [row.score for row in rows]
    listed = client.get("/competitions/cup/matches/?stage=stage-1").text
    assert f"{rows[0].entrant} against " in listed


def test_a_rule_in_other_words_leaves_a_publication_current(cup):
    close_entries(actor=cup.owner, competition=cup)
    play(cup, 1)
    document = publish(actor=cup.owner, competition=cup).document
    for table in (document["overall"], *document["stages"]):
        table["rule"] = "As an earlier release put it."
    cup.publications.update(document=document)

    assert cup.publications.get().board.overall.rule != board_of(cup).overall.rule
    assert publish(actor=cup.owner, competition=cup).number == 1
