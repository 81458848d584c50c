"""What people do and see on the site, for the tests that walk through it."""

import csv
from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser import chromium
from tests.factories import PASSWORD
from tests.site_process import SiteProcess, wait_for

PATIENCE_MS = 60_000


@contextmanager
def running_site(folder, *arguments):
    """A site and a browser. An error in the output of either, a CSP report too, is a failure."""
    with SiteProcess(folder / "data", *arguments) as site, chromium() as browser:
        expect.set_options(timeout=PATIENCE_MS)
        try:
            yield site, browser
        finally:
            expect.set_options(timeout=None)
        assert not browser.errors, browser.errors
        assert "Traceback" not in site.output and "Warning" not in site.output, site.output


def open_page(browser, address, **options):
    page = browser.new_page(smooth=False, **options)
    page.set_default_timeout(PATIENCE_MS)
    page.goto(address)
    return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


def open_tab(page, name):
    follow(page.get_by_role("navigation", name="Competition", exact=True), name)


def open_control(page, name):
    open_tab(page, "Control")
    follow(page.get_by_role("navigation", name="Control"), name)


def see(scope, text):
    """Waits, since many pages bring news by themselves."""
    scope.get_by_text(text).filter(visible=True).first.wait_for()


def fill(page, values):
    for label, value in values.items():
        field = page.get_by_label(label, exact=True)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))


def choose_file(page, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label(label, exact=True).set_input_files(file)


def download(page, name, folder, role="link"):
    with page.expect_download() as started:
        page.get_by_role(role, name=name, exact=True).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def row_of(scope, text):
    return scope.get_by_role("row").filter(has_text=text)


def sign_up(page, name, button="Create account"):
    fill(page, {"Username": name, "Password": PASSWORD, "Password (again)": PASSWORD})
    press(page, button)
    see(page, f"Menu of {name}")


def sign_up_to_enter(page, name):
    follow(page, "Enter a controller")
    follow(page, "Sign up to enter")
    sign_up(page, name)


def first_organizer(site, browser, name, **options):
    page = open_page(browser, site.setup_link, **options)
    sign_up(page, name, "Create organizer")
    return page


def new_token(page, name):
    page.get_by_text(f"Menu of {name}").click()
    follow(page, "API tokens")
    fill(page, {"Name": "laptop"})
    press(page, "Create token")
    return page.locator("#new-secret").inner_text()


def create_competition(page, values, *starting_point):
    follow(page, "Racecraft")
    follow(page.get_by_role("main"), "New competition")
    for choice in starting_point:
        follow(page, choice)
    fill(page, values)
    press(page, "Create the competition")
    see(page, "Collect entries")


def prepare_upload(page, source):
    open_tab(page, "Upload")
    choose_file(page, "Drop a .py file or a zip here", "controller.py", source.encode())


def upload(page, source):
    prepare_upload(page, source)
    press(page, "Upload and check")
    see(page, "Download the code")


def assert_cars_move(page, mode):
    """The camera stands still over the whole track, so what changes is the cars."""
    press(page.locator(f"[data-viewer][data-mode={mode}][data-tick]"), "Overview")
    viewer = page.locator(f"[data-viewer][data-mode={mode}][data-camera=overview][data-tick]")

    def tick():
        return int(viewer.get_attribute("data-tick"))

    def picture_after(earliest):
        wait_for(lambda: tick() > earliest)
        address = viewer.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")
        return Image.open(BytesIO(b64decode(address.partition(",")[2]))).convert("L")

    def only_the_cars_move():
        before = picture_after(50)
        after = picture_after(tick() + 100)
        changed = sum(ImageChops.difference(before, after).histogram()[40:])
        return 20 < changed < before.width * before.height / 4

    # A page that paints seldom may still be gliding to the overview at first.
    wait_for(only_the_cars_move, timeout=20)
    expect(viewer.locator("[data-part=label]")).to_have_text(mode.upper())


def running_order(page):
    return page.get_by_role("table", name="Running order").locator("tbody tr")


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
