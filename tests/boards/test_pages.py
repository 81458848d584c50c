"""Leaderboards, head to head, rank over time and the front page, as their readers get them."""

import csv
import re
from datetime import timedelta
from html import unescape
from io import StringIO

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from django.utils import timezone

from competitions.contests.listing import Group, competitions_in
from competitions.contests.models import Competition
from competitions.contests.rejudging import apply_rejudge, start_rejudge
from competitions.contests.services import release_venues
from competitions.entries.closing import close_entries
from competitions.standings.head_to_head import Tally, head_to_head
from competitions.standings.history import Moment
from competitions.standings.selectors import table_for
from competitions.standings.services import publish
from racecraft.pages.charts import rank_chart
from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import play, stage, upset
from tests.factories import make_competition, upload
from tests.pages.scene import MARKUP, Page, client_of, text_at

AT = "/competitions/cup/"
VISITOR = AnonymousUser()


def names_at(address, client=None):
    return re.findall(r'"Favourite: ([^"]*)"', (client or Client()).get(address).text)


@pytest.fixture
def published(cup):
    """Publication 1 has the first stage. In publication 2, ben has beaten ann in the final."""
    close_entries(actor=cup.owner, competition=cup)
    play(cup, 1)
    publish(actor=cup.owner, competition=cup)
    play(cup, 2, score=upset)
    publish(actor=cup.owner, competition=cup)
    return cup


def test_the_page_the_api_and_the_csv_have_one_order(published):
    api = Client().get("/api/v1/competitions/cup/standings").json()["rows"]
    sheet = Client().get(f"{AT}leaderboard/2/standings.csv").content.decode("utf-8-sig")
    assert names_at(f"{AT}leaderboard/") == ["ben", "ann", "cy", "di"]
    assert [row["entrant"] for row in api] == ["ben", "ann", "cy", "di"]
    assert [row["Entrant"] for row in csv.DictReader(StringIO(sheet))] == ["ben", "ann", "cy", "di"]
    assert names_at(f"{AT}leaderboard/1/") == ["ann", "ben", "cy", "di"]
    assert "Final standings" in text_at(Client(), f"{AT}leaderboard/")
    assert "Provisional standings" in text_at(Client(), f"{AT}leaderboard/1/")
    assert "data-refresh-ms" not in Client().get(f"{AT}leaderboard/2/").text


def test_a_tie_is_said_to_be_one(cup, people):
    upload(people["ben"], cup)
    finish_all(lambda entry: 40)
    assert text_at(Client(), f"{AT}practice/").count("Tied: no tie-break separates them") == 2


def test_each_number_leads_to_the_matches_behind_it(cup):
    row = table_for(VISITOR, cup, "practice").rows[1]
    links = [a for a in Page(Client().get(f"{AT}practice/")).links if f"entry={row.entry_id}" in a]
    listed = [Client().get(link).context["matches"] for link in links]
    assert [len(matches) for matches in listed] == [6, 2, 2, 2]
    assert {match.seats[0].entrant for matches in listed for match in matches} == {"ben"}


def test_a_publications_links_outlive_a_rejudge_on_another_venue(published):
    links = Page(Client().get(f"{AT}leaderboard/2/")).links
    link = next(each for each in links if "venue=" in each)
    [before] = Client().get(link).context["matches"]
    chair = {"actor": published.owner}
    rejudge = start_rejudge(**chair, stage=stage(published, 2))
    finish_all()
    apply_rejudge(**chair, rejudge=rejudge, reason="A faulty track")
    published.venues.filter(is_hidden=True).update(is_replaced=True)
    assert [match.pk for match in Client().get(link).context["matches"]] == [before.pk]


def test_a_missing_replay_file_is_explained(cup):
    match = cup.matches.filter(kind="practice").first()
    match.results.update(replay="replays/gone.zip")
    response = Client().get(f"/matches/{match.pk}/download/", follow=True)
    assert "missing from the data folder" in response.text


def test_a_search_keeps_the_ranks_and_says_when_it_finds_nothing(cup):
    assert names_at(f"{AT}practice/?q=+N") == ["ann", "ben"]
    assert "3 cy" in text_at(Client(), f"{AT}practice/?q=cy")
    assert "No teams with “\0<b>”" in text_at(Client(), f"{AT}practice/?q=%00<b>")


def test_favourites_and_ones_own_team_are_above_every_other_page(cup, people, monkeypatch):
    monkeypatch.setattr("racecraft.pages.views.common.paged.__defaults__", (2,))
    client = client_of(people["di"])
    client.cookies["favourites"] = f"{cup.entrants.get(name='ben').pk}.x.{'9' * 400}.0"
    assert names_at(f"{AT}practice/", client) == ["di", "ann", "ben"]
    assert names_at(f"{AT}practice/?page=2", client) == ["ben", "cy", "di"]


def test_head_to_head_on_shared_seeds(cup, people):
    scores = iter([0, 41, 43, 40, 38, 37, 41])  # the check, then each repeat on each venue
    upload(people["ben"], cup)
    finish_all(lambda entry: next(scores))
    table = table_for(VISITOR, cup, "practice")
    rows = sorted(table.rows, key=lambda row: row.entrant)
    versus = head_to_head(VISITOR, cup, table, rows[0], rows[1])
    assert versus.overall.seeds == Tally(first=2, level=1, second=3)
    assert [line.difference.mean for line in versus.venues] == [0.5, 0, -0.5]
    assert versus.overall.matches.total == 0
    assert "2 to 3" in text_at(Client(), f"{AT}head-to-head/?first=ANN&second=be")


def test_head_to_head_counts_hidden_matches_only_once_they_are_released(published):
    address, hidden = f"{AT}head-to-head/?first=ann&second=ben", published.venues.last()
    before = text_at(Client(), address)
    assert "In shared matches" not in before
    assert hidden.name not in before
    assert "0 to 1" in text_at(client_of(published.owner), address)
    release_venues(actor=published.owner, competition=published)
    assert "0 to 1" in text_at(Client(), address)
    [link, _] = [each for each in Page(Client().get(address)).links if "against=" in each]
    assert len(Client().get(link).context["matches"]) == 1


def test_two_who_went_out_can_be_compared_in_the_stage_that_they_played(published):
    release_venues(actor=published.owner, competition=published)
    links = Page(Client().get(f"{AT}head-to-head/?first=cy&second=di")).links
    link = next(each for each in links if each.startswith("?") and "stage=stage-1" in each)
    assert "1 to 0" in text_at(Client(), f"{AT}head-to-head/{link}")


def test_unpublished_stages_have_no_table_for_outsiders(cup):
    close_entries(actor=cup.owner, competition=cup)
    play(cup, 1, score=upset)
    release_venues(actor=cup.owner, competition=cup)
    for page in ("head-to-head/?stage=stage-1", "ranks/?stage=stage-1", "tables/stage-1/"):
        assert Client().get(AT + page).status_code == 404
    assert names_at(f"{AT}leaderboard/") == ["ann", "ben", "cy", "di"]
    assert client_of(cup.owner).get(f"{AT}head-to-head/?stage=stage-1").status_code == 200


def test_odd_names_and_arguments_get_an_answer(cup):
    cup.entrants.filter(name="ann").update(name=f'A&B "{MARKUP}')
    link = next(a for a in Page(Client().get(f"{AT}practice/")).links if "first=A" in a)
    response = Client().get(f"{link}&second=ben")
    assert "6 to 0" in Page(response).text
    assert MARKUP not in response.text
    assert MARKUP in unescape(response.text)
    assert "no team called “zed”" in text_at(Client(), f"{AT}head-to-head/?first=zed&second=ben")
    assert "two different teams" in text_at(Client(), f"{AT}head-to-head/?first=ben&second=ben")
    for query in ("publication=7", "publication=x", f"publication={10**30}", "stage=%00"):
        assert Client().get(f"{AT}ranks/?{query}").status_code == 404


def test_rank_over_the_publications(published):
    text = text_at(Client(), f"{AT}ranks/?team=ann&team=cy")
    assert "ann From P1 to P2, at best P1" in text
    assert "cy From P3 to P3" in text
    assert "ben From" not in text


def test_the_chart_steps_from_rank_to_rank_and_breaks_where_a_team_had_none():
    start = timezone.now()
    ranks = [(5, None), (1, 3), (None, 3), (3, 2), (3, 1)]
    moments = [Moment(start + timedelta(hours=n), each) for n, each in enumerate(ranks)]
    assert [line.path for line in rank_chart(["a", "b"], moments).lines] == [
        "M0.0 100.0H25.0V0.0H50.0M75.0 50.0H100.0",
        "M25.0 50.0H50.0H75.0V25.0H100.0V0.0",
    ]


def test_the_front_page_groups_the_competitions(published, people):
    live, upcoming = make_competition(title="Now"), make_competition(title="Soon")
    Competition.objects.filter(pk=upcoming.pk).update(opens_at=timezone.now() + timedelta(days=1))
    groups = {group: list(competitions_in(people["ann"], group)) for group in Group}
    assert groups == {
        "mine": [published],
        "live": [live],
        "upcoming": [upcoming],
        "finished": [published],
    }
    assert re.search("Live .*Now .*Upcoming .*Soon .*Finished .*Cup", text_at(Client(), "/"))
    assert "Yours" in text_at(client_of(live.owner), "/")
    assert "Now" not in text_at(Client(), "/competitions/?show=upcoming")
