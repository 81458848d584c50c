"""A viewer in a page or a frame, and the commands that open one."""

import re
import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.site_process import RACECRAFT

PATIENCE_MS = 30_000
TICKS = 2500
MARKUP = '"><img src=x onerror=alert(1)><!--<script>'
SECRET = "my secret gear ratio"
CHATTY = f"""\
class Controller:
    def act(self, obs):
        print({SECRET!r})
        return {{"accel": 0.2, "gear": 1}}
"""


class Viewer:
    def __init__(self, page_or_frame):
        self.root = page_or_frame.locator("[data-viewer]")

    def shows(self, **data):
        for name, value in data.items():
            wanted = value if isinstance(value, re.Pattern) else str(value)
            expect(self.root).to_have_attribute(f"data-{name}", wanted, timeout=PATIENCE_MS)

    def says(self, text):
        expect(self.root).to_contain_text(text, timeout=PATIENCE_MS)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def seek(self, tick):
        """In a replay that is paused."""
        self.root.get_by_role("slider", name="Position in the replay").fill(str(tick))
        self.shows(tick=tick)

    def choose(self, item):
        self.root.locator(".viewer-menu > summary").click()
        self.root.locator(".viewer-menu").get_by_text(item).click()

    def download(self, item, folder):
        with self.root.page.expect_download(timeout=PATIENCE_MS) as started:
            self.choose(item)
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path


def open_viewer(browser, url, **options):
    page = browser.new_page(**options)
    page.goto(url)
    return Viewer(page)


@contextmanager
def watching(*arguments):
    """The process and its window's address. Ctrl-C must end it well."""
    command = [RACECRAFT, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as it:
        try:
            announcement = it.stderr.readline()
            assert announcement.startswith("Watch at "), announcement
            yield it, announcement.split()[-1]
            it.send_signal(signal.SIGINT)
        except BaseException:
            it.kill()
            raise
        errors = it.communicate(timeout=30)[1]
    assert it.returncode == 0 and "Traceback" not in errors, errors
