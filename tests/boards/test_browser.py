"""A leaderboard on a phone, with no login, while results arrive."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from competitions.entries.closing import close_entries
from competitions.standings.services import publish
from tests.browser import chromium
from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import play
from tests.factories import upload
from tests.viewer.conftest import server  # noqa: F401


def meanwhile(action):
    """Django takes no query from the browser's thread."""
    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(action).result()
        elsewhere.submit(lambda: connection.close()).result()


@pytest.mark.django_db(transaction=True)
def test_it_updates_in_place_and_keeps_favourites_across_pages(server, cup, people, monkeypatch):  # noqa: F811
    monkeypatch.setattr("racecraft.pages.views.common.paged.__defaults__", (3,))

    def improve():
        upload(people["cy"], cup)
        finish_all(lambda entry: 99)

    def publish_first_stage():
        close_entries(actor=cup.owner, competition=cup)
        play(cup, 1)
        publish(actor=cup.owner, competition=cup)

    with chromium() as browser:
        page = browser.new_page(width=360, height=640)
        page.clock.install()
        page.goto(f"{server.url}/competitions/cup/leaderboard/")
        names = page.locator("tbody th a")
        star = page.get_by_role("button", name="Favourite: ben")
        page.get_by_label("Find a team").fill("half typed")
        star.click()
        scrolled = page.evaluate("window.isSamePage = true, scrollBy(0, 40), scrollY")
        assert scrolled > 0

        meanwhile(improve)
        page.clock.fast_forward(5000)
        expect(names).to_have_text(["cy", "ann", "ben"], timeout=20_000)
        expect(star).to_be_focused()
        expect(star).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_label("Find a team")).to_have_value("half typed")
        assert page.evaluate("scrollY") == scrolled

        meanwhile(publish_first_stage)
        page.clock.fast_forward(5000)
        expect(page.get_by_role("heading", name="Provisional standings")).to_be_visible(
            timeout=20_000
        )
        expect(names).to_have_text(["ann", "ben", "cy"])
        expect(star).to_be_focused()
        assert page.evaluate("window.isSamePage && document.documentElement.scrollWidth") == 360

        page.get_by_role("link", name="Next").click()
        expect(names).to_have_text(["ben", "di"])
        assert not browser.errors
