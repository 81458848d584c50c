"""The whole product in Chromium, against the real server, workers and sandbox."""

from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageChops
from playwright.sync_api import expect

from competitions.contests.selectors import template_choices
from tests.browser import chromium
from tests.factories import PASSWORD
from tests.site_process import SiteProcess, wait_for

PATIENCE_MS = 60_000
NUMBERS = {
    "Hidden tracks": 1,
    "Solo runs per track": 2,
    "Ticks per solo run": 2000,
    "Finalists": 3,
    "Races per track": 1,
    "Laps per race": 1,
    "Practice runs per track": 1,
}


def open_page(browser, address, **options):
    page = browser.new_page(**options)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(address)
    return page


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def sign_up(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.locator("main form button").click()
    page.get_by_text(f"Menu of {name}").wait_for()


def drop(page, filename, text):
    transfer = page.evaluate_handle(
        """([filename, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], filename));
            return transfer;
        }""",
        [filename, text],
    )
    page.dispatch_event(".dropzone", "drop", {"dataTransfer": transfer})


def assert_cars_move(page, mode):
    """The camera stands still over the whole track, so what changes is the cars."""
    viewer = page.locator(f"[data-viewer][data-mode={mode}][data-camera=overview][data-tick]")

    def tick():
        return int(viewer.get_attribute("data-tick"))

    def picture_after(earliest):
        wait_for(lambda: tick() > earliest)
        address = viewer.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")
        return Image.open(BytesIO(b64decode(address.partition(",")[2]))).convert("L")

    before = picture_after(50)
    after = picture_after(tick() + 100)
    changed = sum(ImageChops.difference(before, after).histogram()[40:])
    assert 20 < changed < before.width * before.height / 4
    expect(viewer.locator("[data-part=label]")).to_have_text(mode.upper())


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def test_from_sign_up_to_a_published_leaderboard(tmp_path):
    with SiteProcess(tmp_path / "data", "--no-demo") as site, chromium() as browser:
        chair = open_page(browser, site.setup_link)
        sign_up(chair, "chair")
        chair.goto(site.url)
        press(chair, "Create the first", "link")
        chair.get_by_label("Title").fill("Spring Cup")
        for label, value in NUMBERS.items():
            chair.get_by_label(label).fill(str(value))
        press(chair, "Create the competition")
        chair.get_by_text("entrants have a ready version").wait_for()
        field = len(template_choices()[0].baselines) + 1

        ada = open_page(browser, site.url)
        press(ada, "Enter a driver", "link")
        press(ada, "Sign up to enter", "link")
        sign_up(ada, "ada")
        with ada.expect_download() as starter:
            press(ada, "Download the starter", "link")
        drop(ada, "driver.py", starter.value.path().read_text())
        press(ada, "Upload and check")
        ada.get_by_text("It passed its check").wait_for()
        assert_cars_move(ada, "live")
        expect(ada.locator("[data-viewer] tbody tr")).to_contain_text(["ada"])
        ada.close()

        # From here on the control page must keep up by itself: it is never reloaded.
        chair.get_by_text(f"{field} entrants have a ready version").wait_for()
        press(chair, "Close entries")
        press(chair, "Run this stage")
        press(chair, "Broadcast the final", "link")
        press(chair, "Release and broadcast")
        chair.locator("[data-viewer][data-mode=live]").wait_for()
        press(chair, "Publish")
        chair.get_by_role("heading", name="Final standings").wait_for()
        address = chair.url
        chair.close()

        visitor = open_page(browser, address, width=360, dark=True)
        expect(visitor.get_by_role("link", name="Sign in")).to_be_visible()
        rows = visitor.locator(".standings tbody tr")
        expect(rows).to_have_count(field)
        expect(rows.first.locator(".total a")).to_have_text("10")
        assert_fits(visitor)
        press(visitor, "Stage 1: time trial", "link")
        visitor.wait_for_url("**?stage=stage-1")
        rows.filter(has_text="ada").locator(".total a").click()
        visitor.get_by_role("link", name="Run 1 on").click()
        assert_cars_move(visitor, "replay")
        expect(visitor.locator("[data-viewer] tbody tr")).to_contain_text(["ada"])
        assert_fits(visitor)

        assert browser.errors == []
        assert "Traceback" not in site.output and "Warning" not in site.output


def test_a_first_start_shows_a_race_on_the_front_page(tmp_path):
    with SiteProcess(tmp_path / "data") as site, chromium() as browser:
        visitor = open_page(browser, site.url)
        assert_cars_move(visitor, "live")
        expect(visitor.locator("[data-viewer] canvas")).to_be_in_viewport(ratio=1)
        assert visitor.locator("[data-viewer] tbody tr").count() > 1
        assert browser.errors == []
