"""Forms whose shape depends on a choice at their top."""

from playwright.sync_api import expect

from tests.browser import chromium
from tests.factories import PASSWORD, make_competition, make_user
from tests.viewer.conftest import server  # noqa: F401


def test_another_template_or_kind_keeps_what_was_typed(server):  # noqa: F811
    make_competition(make_user("chair", organizer=True), slug="cup")
    with chromium() as browser:
        page = browser.new_page()

        def switch_to(name):
            link = page.get_by_role("link", name=name, exact=True)
            link.click()
            expect(link).to_have_attribute("aria-current", "page")

        page.goto(f"{server.url}/new/")
        page.fill("[name=login]", "chair")
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.get_by_label("Title").fill("Autumn cup")
        page.get_by_label("Visibility").select_option("invitation")
        page.get_by_label("Enter the sample").uncheck()
        switch_to("Blank")
        expect(page.get_by_label("Title")).to_have_value("Autumn cup")
        expect(page.get_by_label("Visibility")).to_have_value("invitation")
        expect(page.get_by_label("Enter the sample")).not_to_be_checked()
        page.get_by_role("link", name="Grid racetrack").click()
        expect(page.get_by_label("Most moves per episode")).to_have_value("500")

        page.goto(f"{server.url}/competitions/cup/control/stages/new/?kind=races")
        page.get_by_label("Grid size").fill("7")
        page.get_by_label("idle").check()
        switch_to("Knockout")
        expect(page.get_by_label("idle")).to_be_checked()
        switch_to("Races")
        expect(page.get_by_label("Grid size")).to_have_value("7")

        page.goto(f"{server.url}/competitions/cup/control/stages/new/")
        expect(page.get_by_label("idle")).not_to_be_checked()
        assert not browser.errors
