"""A newcomer's way through the editor, on the real site with a real worker."""

import re
import zipfile

import httpx
import pytest
from playwright.sync_api import expect

from tests.axe import serious_faults
from tests.e2e.steps import (
    assert_fits,
    download,
    fill,
    follow,
    open_page,
    press,
    running_site,
    see,
    sign_up,
)
from tests.factories import PASSWORD, SHORT

pytestmark = pytest.mark.small_only


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site"), "--no-demo") as (site, browser):
        headers = {"Authorization": f"Bearer {site.add_user('chair', organizer=True)['token']}"}
        for discipline, template, numbers in [
            ("soccer", "blank", {}),
            ("circuit", "wcci-2008", SHORT),
        ]:
            named = {"discipline": discipline, "title": discipline, "slug": discipline}
            body = named | {"template": template, "numbers": numbers, "baselines": []}
            made = httpx.post(f"{site.url}/api/v1/competitions", json=body, headers=headers)
            assert made.status_code == 201, made.text
        yield site, browser


def code_of(page):
    return page.get_by_role("textbox", name=".py")


def replace_line(page, containing, text):
    """By the editor's own search."""
    code_of(page).focus()
    page.keyboard.press("Control+f")
    page.keyboard.type(containing)
    for key in ("Enter", "Escape", "End", "Shift+Home"):
        page.keyboard.press(key)
    page.keyboard.insert_text(text)


def test_from_the_front_page_to_a_better_driver_that_is_submitted(studio, tmp_path):
    site, browser = studio
    page = open_page(browser, site.url)
    follow(page, "Write a driver")
    replace_line(page, "ahead = self.watch", 'ahead = print("tick") or 1 / 0 + ')
    page.keyboard.type('obs["trackP')
    expect(page.get_by_role("option", name="trackPos")).to_be_visible()
    page.wait_for_timeout(100)  # CodeMirror ignores a key that comes with the list
    page.keyboard.press("Tab")
    page.keyboard.press("Control+Enter")

    sign_up(page, "ada")
    see(page, "ZeroDivisionError")
    expect(page.locator(".cm-lintRange-error")).to_contain_text(['obs["trackPos"]'])
    expect(page.get_by_role("region", name="What the controller printed")).to_contain_text("tick")
    code_of(page).press("Control+f")
    page.keyboard.type("speed")
    assert not serious_faults(page)
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Go to line").click()
    page.keyboard.press("Shift+Home")
    page.keyboard.insert_text("ahead = 8")
    page.keyboard.press("Control+Enter")
    see(page, "Trial 1: 0")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    replace_line(page, "ahead = 8", "ahead = 99")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(code_of(page)).not_to_be_focused()
    press(page, "Run")
    see(page, re.compile(r"[\d.]+ m better"))
    match = page.get_by_role("link", name="Full results").get_attribute("href")
    press(page, "Telemetry")
    expect(page.locator("[data-part=telemetryCsv]")).to_have_attribute("href", re.compile(match))
    expect(page.locator("[data-part=telemetrySensed]")).to_contain_text("speedX")
    expect(page.locator("[data-viewer]")).to_have_attribute("data-tick", re.compile(r"\d\d"))
    page.set_viewport_size({"width": 360, "height": 700})
    assert_fits(page)

    assert "ahead = 99" in download(page, "Download", tmp_path, "button").read_text()
    press(page, "Submit")
    press(page, "Submit and check")
    see(page, "It passed its check.")
    follow(page, "Open in the editor")
    see(page, "Draft from version 1")
    page.close()


def test_a_draft_outlives_a_connection_and_a_session_and_is_its_authors_alone(studio, tmp_path):
    site, browser = studio
    editor = f"{site.url}/competitions/soccer/editor/"
    page = open_page(browser, f"{site.url}/accounts/signup/?next=/competitions/soccer/editor/")
    sign_up(page, "bea")
    press(page, "skills.py")
    code_of(page).press("Shift+PageDown")
    page.keyboard.type("# my secret\n")
    page.reload()
    press(page, "skills.py")
    expect(code_of(page)).to_contain_text("# my secret")
    with zipfile.ZipFile(download(page, "Download", tmp_path, "button")) as saved:
        assert saved.read("skills.py").startswith(b"# my secret")

    page.context.set_offline(True)
    press(page, "Run")
    see(page, "The site is not answering.")
    page.context.set_offline(False)
    assert "ERR_INTERNET_DISCONNECTED" in browser.errors.pop()
    page.context.clear_cookies(name=re.compile("session"))
    press(page, "Run")
    see(page, "Your session has ended.")

    page.goto(f"{site.url}/accounts/signup/?next=/competitions/soccer/editor/")
    sign_up(page, "cy")
    press(page, "skills.py")
    expect(code_of(page)).not_to_contain_text("# my secret")

    page.context.clear_cookies()
    page.goto(editor)
    follow(page, "sign in")
    fill(page, {"Username": "bea", "Password": PASSWORD})
    press(page, "Sign in")
    press(page, "skills.py")
    expect(code_of(page)).to_contain_text("# my secret")
    page.once("dialog", lambda question: question.accept())
    press(page, "Open")
    press(page, "The starter")
    expect(code_of(page)).not_to_contain_text("# my secret")
    code_of(page).press("Control+z")
    expect(code_of(page)).to_contain_text("# my secret")
