"""The browsable docs, in a real browser and under the site's own policy."""

from playwright.sync_api import expect

from tests.browser import chromium
from tests.site_process import SiteProcess


def test_a_call_can_be_tried_with_a_token_and_nothing_comes_from_elsewhere(tmp_path):
    with SiteProcess(tmp_path / "data", "--no-demo") as site, chromium() as browser:
        token, page, asked = site.add_user("ada")["token"], browser.new_page(width=360), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(site.url)
        page.locator("footer").get_by_role("link", name="API").click()
        page.get_by_role("button", name="Authorize", exact=True).click()
        page.locator(".modal-ux input").fill(token)
        page.locator(".modal-ux button.authorize").click()
        page.locator(".modal-ux .btn-done").click()
        call = page.locator("[id$=-get_account]")
        call.locator(".opblock-summary-control").click()
        call.get_by_role("button", name="Execute").click()

        expect(call.locator(".live-responses-table")).to_contain_text('"ada"', timeout=30_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
        assert browser.errors == []
