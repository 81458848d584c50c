"""An organizer's way from the template to the publication."""

import html
import re

import pytest
from django.urls import reverse

from competitions.contests.models import Competition
from competitions.matches.models import Match
from tests.factories import SHORT, make_competition, make_user, run_stages, upload, work
from tests.pages.scene import TALKER, Page, client_of, text_at

pytestmark = pytest.mark.django_db

CONTROL = "/competitions/cup/control/"
FORM = {"title": "Spring Cup 2031", "finalists": 4, **SHORT}


@pytest.fixture
def owner():
    return make_user("chair", organizer=True)


@pytest.fixture
def chair(owner):
    return client_of(owner)


def next_step(client):
    """The words on the step that the control page marks as the next one."""
    step = re.search(r'<li aria-current="step">.*?</li>', client.get(CONTROL).text, re.S)
    return step and " ".join(re.sub(r"<.*?>", " ", step[0]).split())


def test_a_competition_takes_its_numbers_and_an_address_from_its_title(chair):
    response = chair.post(reverse("competition_create"), FORM | {"laps": 7, "baselines": "on"})
    assert response.url == "/competitions/spring-cup-2031/control/"
    text = text_at(chair, "/competitions/spring-cup-2031/")
    assert "7 laps" in text and "best 4" in text and "sample:simple" in text


def test_baselines_are_optional(chair):
    chair.post(reverse("competition_create"), FORM)
    assert not Competition.objects.get().entrants.exists()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"slug": "taken"}, "is taken"),
        ({"slug": "a b"}, "Use only letters"),
        ({"laps": 0}, "greater than or equal to 1"),
        ({"title": "赛车"}, "No address can be made"),
    ],
)
def test_a_failed_form_keeps_what_was_typed(chair, wrong, message):
    make_competition(slug="taken")
    response = chair.post(reverse("competition_create"), FORM | wrong)
    assert response.status_code == 422 and message in response.text
    for name, value in (FORM | wrong).items():
        assert f'name="{name}" value="{value}"' in response.text
    assert Competition.objects.count() == 1


def test_the_control_page_leads_from_step_to_step(chair, owner):
    make_competition(owner, ("fast", "idle"), slug="cup")
    assert "2 entrants have a ready version" in next_step(chair)
    assert next_step(chair).endswith("Close entries")
    chair.post(CONTROL + "close/")
    assert next_step(chair).endswith("Run this stage")
    chair.post(CONTROL + "run/stage-1/")
    assert "0 of 2 matches played" in next_step(chair)
    work()
    assert next_step(chair).endswith("Broadcast the final Run without broadcast")
    assert "sample:fast" in text_at(chair, CONTROL + "review/")
    assert "No standings" in text_at(client_of(None), "/competitions/cup/leaderboard/")

    provisional = chair.post(CONTROL + "publish/").url
    chair.post(CONTROL + "run/stage-2/")
    work()
    assert next_step(chair).endswith("Release")
    chair.post(CONTROL + "release/", {"confirm": ""})
    assert next_step(chair).endswith("Publish again")
    final = chair.post(CONTROL + "publish/").url
    assert next_step(chair) is None

    visitor = client_of(None)
    assert "Publication 2" in visitor.get("/competitions/cup/leaderboard/").text
    assert "There are newer standings" in text_at(visitor, provisional)
    front = Page(visitor.get("/")).links
    assert final in front and provisional not in front


@pytest.mark.parametrize("step", ["broadcast/stage-2/", "release/"])
def test_nothing_is_released_without_confirmation(chair, owner, step):
    competition = make_competition(owner, ("idle",), slug="cup")
    run_stages(competition, "stage-1")
    for response in (chair.get(CONTROL + step + "?confirm="), chair.post(CONTROL + step)):
        assert "cannot be undone" in response.text
    assert not Competition.objects.get().is_released

    chair.post(CONTROL + step, {"confirm": ""})
    assert Competition.objects.get().is_released
    assert ("data-viewer" in chair.get(CONTROL).text) == step.startswith("broadcast")


def test_a_step_out_of_turn_is_explained(chair, owner):
    make_competition(owner, slug="cup")
    response = chair.post(CONTROL + "run/stage-1/", follow=True)
    assert 'notice error">Close entries first.' in response.text

    chair.post(CONTROL + "close/")
    assert "Nobody had a ready entry" in next_step(chair)
    chair.post(CONTROL + "reopen/")
    assert next_step(chair).endswith("Close entries")


def test_faults_are_shown_and_can_be_retried(chair, owner):
    make_competition(owner, ("idle",), slug="cup")
    chair.post(CONTROL + "close/")
    chair.post(CONTROL + "run/stage-1/")
    Match.objects.filter(kind="ranked").update(state="platform_fault", note="The disk was full.")
    assert "1 match ended in a platform fault. The disk was full." in text_at(chair, CONTROL)

    chair.post(CONTROL + "retry/")
    work()
    text = text_at(chair, CONTROL)
    assert "1 of 1 match played" in text and "platform fault" not in text


def test_a_publication_explains_its_rows_and_links_each_score_to_its_matches(chair, owner):
    baselines = ("fast", "cautious", "idle")
    competition = make_competition(owner, baselines, slug="cup", finalists=2, runs=2, venues=2)
    run_stages(competition, broadcast=True)
    address, visitor = chair.post(CONTROL + "publish/").url, client_of(None)
    assert "sample:idle baseline Out after Stage 1" in text_at(visitor, address)

    standings = competition.publications.get().board.stages[0]
    leader, cell = standings.rows[0], standings.rows[0].cells[1]
    page = visitor.get(address + "?stage=stage-1").text
    link, shown = re.search(
        rf'href="([^"]*venue={standings.venue_ids[1]})">([\d.]+)', page
    ).groups()
    assert float(shown) == pytest.approx(cell.score, abs=0.05)
    behind = competition.matches.filter(
        stage=standings.stage_id, venue=standings.venue_ids[1], seats__entry=leader.entry_id
    )
    listed = [a for a in Page(visitor.get(html.unescape(link))).links if a.startswith("/matches/")]
    assert listed == [match.get_absolute_url() for match in behind] and len(listed) == 2


def test_a_tie_says_what_broke_it(chair, owner):
    # Neither earns a point in a race that it does not finish.
    competition = make_competition(owner, slug="cup")
    for name in ("ada", "bea"):
        upload(make_user(name), competition, TALKER)
    run_stages(competition)
    assert "Tie broken by mean finishing position" in text_at(chair, CONTROL + "review/")
