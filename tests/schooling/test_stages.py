"""A learning competition on the site, from its template to its publication."""

import csv
from io import StringIO

import pytest
from django.test import Client

from competitions.contests.cautions import cautions
from competitions.contests.creation import create_competition
from competitions.contests.estimates import estimate_for
from competitions.contests.selectors import template_choices
from competitions.contests.services import release_venues
from competitions.contests.stages import add_stage, edit_stage
from competitions.errors import Refused
from competitions.matches.challenges import why_not_challenge
from competitions.standings.exports.archiving import archive_for
from competitions.standings.exports.verification import verify_archive
from competitions.standings.services import freeze, publish
from simulation.registry import get_discipline
from simulation.scoring.kinds import KINDS
from simulation.scoring.runs import Run
from tests.factories import DRIVER, make_competition, make_user, run_stages, upload, work
from tests.pages.scene import client_of, text_at
from tests.pages.test_building import resend
from tests.schooling.rig import asker

pytestmark = pytest.mark.small_only

AT, API = "/competitions/school/", "/api/v1/competitions/school/"
NUMBERS = {"venues": 1, "runs": 2, "budget": 3000, "ticks": 200}


@pytest.fixture
def school(db):
    return create_competition(
        actor=make_user(organizer=True),
        discipline="circuit",
        template="learning-weights",
        title="School",
        slug="school",
        baselines=["guesser"],
        numbers=NUMBERS,
    )


def test_curves_reach_the_public_only_with_the_scores(school, tmp_path):
    ada, visitor = make_user("ada"), Client()
    starter = visitor.get(f"{AT}starter/").content.decode()
    assert "proposes 80 weights" in text_at(visitor, f"{AT}enter/")
    entry, driver = upload(ada, school, starter), upload(make_user(), school, DRIVER)
    work()
    for each in entry, driver:
        each.refresh_from_db()
    assert (entry.status, driver.status) == ("ready", "rejected") and "ask" in driver.detail
    assert "Learning curves" in text_at(visitor, f"{AT}leaderboard/")
    assert "played alone" in why_not_challenge(school, entry.entrant)

    run_stages(school, "final")
    hidden = school.stages.get(key="final").matches.filter(seats__entry=entry).first()
    assert "Learning curve" not in text_at(client_of(ada), hidden.get_absolute_url())
    assert "curve" not in client_of(ada).get(f"/api/v1/matches/{hidden.pk}").text
    assert "Learning curve" in text_at(client_of(school.owner), hidden.get_absolute_url())

    publish(actor=school.owner, competition=school)
    table = visitor.get(f"{API}standings").json()
    [cell] = next(row["cells"] for row in table["rows"] if row["entrant"] == "ada")
    assert table["curve_ticks"][::19] == [150, 3000]
    assert cell["curve"][-1] == pytest.approx(cell["score"], abs=0.001)
    page = text_at(visitor, f"{AT}leaderboard/")
    assert "Ticks on Hidden track 1" in page and hidden.venue.name not in page
    sheet = visitor.get(f"{AT}leaderboard/1/standings.csv?stage=final-curves").content
    rows = {row[0]: row[2:] for row in csv.reader(StringIO(sheet.decode("utf-8-sig")))}
    assert list(map(float, rows["ada"])) == cell["curve"]

    release_venues(actor=school.owner, competition=school)
    (archive := tmp_path / "school.archive").write_bytes(
        b"".join(archive_for(school.owner, school))
    )
    assert verify_archive(archive).replays == 4


def test_a_freeze_keeps_new_curves_back(school):
    work()
    freeze(actor=school.owner, competition=school)
    upload(make_user("latecomer"), school, asker())
    work()
    assert "latecomer" not in text_at(Client(), f"{AT}leaderboard/")
    assert "latecomer (m)" in text_at(client_of(school.owner), f"{AT}leaderboard/")


def test_the_editor_changes_the_mode_together_with_its_baselines(school):
    chair, address = client_of(school.owner), f"{AT}control/stages/final/edit/"
    refused = resend(chair, address, rule_learning="driving")
    assert "not for learning by driving. Leave out: guesser" in refused.text
    assert resend(chair, address, rule_learning="driving", baselines=["lapper"]).status_code == 302

    final = school.stages.get(key="final")
    assert final.spec.rules == {"learning": "driving", "budget": 3000, "ticks": 200}
    assert "does not learn as practice does" in cautions(final)[0]
    assert "too small" in resend(chair, address, rule_budget="10").text


def test_an_estimate_counts_the_lessons(school):
    def seconds(budget):
        rules = {"learning": "weights", "budget": budget, "ticks": 200}
        return estimate_for(edit_stage(actor=school.owner, stage=final, rules=rules)).seconds

    final = school.stages.get(key="final")
    assert seconds(20_000_000) > 10 * seconds(3000)


def test_ordinary_and_learning_stages_keep_to_their_own(db):
    cup = make_competition(slug="cup")
    form = (
        client_of(cup.owner).get("/competitions/cup/control/stages/stage-1/edit/").context["form"]
    )
    assert "rule_learning" not in form.fields
    assert "evolver" not in dict(form.fields["baselines"].choices)
    for design, words in [
        ({"rules": {"learning": "driving"}}, "needs a stage of the kind Learning"),
        ({"kind": "learning"}, "Set the rule learning"),
        ({"baselines": ["evolver"]}, "are only for learning. Leave out: evolver"),
    ]:
        with pytest.raises(Refused, match=words):
            edit_stage(actor=cup.owner, stage=cup.stages.get(key="stage-1"), **design)
    stage = add_stage(
        actor=cup.owner, competition=cup, kind="learning", rules={"learning": "driving"}
    )
    assert "a budget of 100,000 ticks" in stage.description

    offered = {(each.discipline, each.slug): each.baselines for each in template_choices()}
    assert offered["racetrack", "learning-driving"] == ("explorer", "random")
    assert "explorer" not in offered["racetrack", "racetrack-course"]


@pytest.mark.parametrize(
    ("discipline", "runs"),
    [
        (
            "circuit",
            [{"score": 10}, {"score": 5, "finished": False}, {"score": 99, "failed": True}],
        ),
        (
            "racetrack",
            [{"score": 90}, {"score": 30, "finished": False}, {"score": 9, "failed": True}],
        ),
    ],
)
def test_failing_never_wins(discipline, runs):
    chosen = get_discipline(discipline)
    template = chosen.templates()["learning-driving"].adjusted("venues", 1).adjusted("runs", 1)
    played = [Run(number, 0, 0, curve=[1.0], **run) for number, run in enumerate(runs)]
    table = KINDS["learning"].score(
        template.stages[1], [2, 1, 0], played, 0, higher_is_better=chosen.higher_is_better
    )
    assert [(row.competitor, row.rank) for row in table] == [(0, 1), (1, 2), (2, 3)]
    assert table[2].cells[0].score is None
