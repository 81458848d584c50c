"""axe-core on every HTML page that the table knows."""

import threading
from contextlib import contextmanager
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.urls import resolve

from tests.access.asking import rolled_back
from tests.access.table import ROWS
from tests.axe import serious_faults
from tests.browser import chromium

ROLES = ("organizer", "entrant", "anonymous")


class Makeup(HTMLParser):
    """The sorts of element on a page."""

    def __init__(self, html):
        super().__init__()
        self.sorts = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.sorts.add((tag, named.get("class"), named.get("type"), *sorted(named)))


def pages_to_check(asker):
    """Each route's page, and each other view of it that has a sort of element not seen before.

    A form that is posted empty shows its errors, and a refused role gets the error pages.
    """
    pages, seen = {}, set()
    rows = [row for row in ROWS if row.method in ("GET", "POST")]
    rows = [row for row in rows if "/api/" not in row.address or row.address.endswith("/docs")]
    for row in asker.world.each_in_its_state(rows):
        for role in ROLES:
            with rolled_back():
                response = asker.send(row.method, row.address, role)
            if response.streaming or "html" not in response.get("Content-Type", ""):
                continue
            sorts = Makeup(response.text).sorts
            if response.status_code == 200:
                sorts.add(resolve(row.path).route)
            if not sorts <= seen:
                seen |= sorts
                pages[f"{row} as {role}, page {len(pages)}"] = response.content
    return pages


@contextmanager
def serving(pages):
    """The world is in a transaction that no other thread sees, so its pages are served as saved."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=settings.STATICFILES_DIRS[0].parent)

        def do_GET(self):
            if self.path.startswith(settings.STATIC_URL):
                return super().do_GET()
            if not self.path[1:].isdigit():
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            return self.wfile.write(pages[int(self.path[1:])])

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.timeout(900)
def test_axe_finds_nothing_serious_on_any_page(asker):
    pages = pages_to_check(asker)
    assert len(pages) > 60
    faults = {}
    with serving([*pages.values(), b"<input>"]) as url, chromium() as browser:
        page = browser.new_page(smooth=False)
        page.add_init_script(AXE_SCRIPT)
        for number, name in enumerate(pages):
            page.goto(f"{url}/{number}")
            page.evaluate("document.querySelectorAll('main details').forEach(it => it.open = true)")
            for fault in serious_faults(page):
                faults.setdefault(fault, name)
        page.goto(f"{url}/{len(pages)}")
        assert any(fault.startswith("label") for fault in serious_faults(page))
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())
