"""Unlisted competitions, and those by invitation, as outsiders and insiders find them."""

import pytest
from django.test import Client

from competitions.contests.models import Competition
from competitions.entries.closing import close_entries
from competitions.matches.live.programmes import channel_programme
from competitions.standings.services import publish
from tests.addresses import credentials
from tests.competitions.stewarding import play
from tests.factories import make_user
from tests.pages.scene import Page

LISTS = ("/", "/competitions/", "/competitions/?show=live", "/api/v1/competitions")


@pytest.mark.parametrize("visibility", ["unlisted", "invitation"])
def test_only_insiders_find_it_in_a_list_or_by_counting_matches(cup, people, visibility):
    close_entries(actor=cup.owner, competition=cup)
    play(cup, 1)
    publish(actor=cup.owner, competition=cup)
    assert channel_programme(None).showings
    Competition.objects.update(visibility=visibility)
    helper = make_user()
    cup.co_organizers.add(helper)
    match = cup.matches.filter(kind="practice").first().pk
    by_id = (f"/matches/{match}/", f"/matches/{match}/download/", f"/api/v1/matches/{match}")

    insiders = (people["ann"], cup.owner, helper)
    for user in (None, make_user(), make_user(organizer=True), *insiders):
        client, is_insider = Client(headers=credentials(user)), user in insiders
        assert {cup.title in client.get(address).text for address in LISTS} == {is_insider}
        assert {client.get(address).status_code for address in by_id} == {
            200 if is_insider else 404
        }
        shared = client.get(f"/matches/{match}/?competition=cup").status_code
        assert shared == (200 if is_insider or visibility == "unlisted" else 404)
    assert not channel_programme(None).showings


def test_whoever_has_an_unlisted_competitions_address_can_follow_its_links(cup):
    Competition.objects.update(visibility="unlisted")
    listed = Page(Client().get("/competitions/cup/matches/")).links
    page = Client().get(next(link for link in listed if link.startswith("/matches/")))
    download = next(link for link in Page(page).links if "download" in link)
    assert Client().get(download).content == b"replay"
    assert f'data-socket="/ws/matches/{page.context["match"].pk}/cup/"' in page.text
