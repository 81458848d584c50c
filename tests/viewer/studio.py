"""The real viewer with no site behind it, for looking at its pixels and timing its frames."""

import io
import json
import threading
from base64 import b64decode
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import django
import numpy as np
from django.conf import settings
from django.template import Context, Engine
from PIL import Image

from competitions.matches.live import wire
from racecraft.assets import ASSETS
from simulation.packing import pack
from simulation.recording import CHUNK_TICKS
from tests.browser import chromium

PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Studio</title>
<link rel="icon" href="/static/site/logo.svg">
<link rel="stylesheet" href="/static/site/tokens.css">
<link rel="stylesheet" href="/static/site/base.css">
<main class="viewer-window">{% include "viewer/shell.html" %}</main>"""


@dataclass
class Film:
    """A match as the messages that a viewer takes."""

    frame_count: int
    presentation: bytes
    chunks: list[bytes]
    events: list[bytes] = field(default_factory=list)

    @classmethod
    def of_frames(cls, presentation, frames):
        smooth = [channel.smooth for channel in presentation.channels]
        runs = {at: frames[at : at + CHUNK_TICKS] for at in range(0, len(frames), CHUNK_TICKS)}
        chunks = [wire.frames_message(at, len(run), pack(run, smooth)) for at, run in runs.items()]
        return cls(len(frames), wire.presentation_message(presentation), chunks)


class Screen:
    """A page whose frames are drawn only when asked for. studio.js has what `call` can call."""

    def __init__(self, page):
        self.page = page

    def call(self, name, *arguments):
        return self.page.evaluate("([name, given]) => studio[name](...given)", [name, arguments])

    def look(self, tick, camera="follow", seat=0):
        """The canvas's own pixels, once it has come to rest."""
        self.call("settle", tick, camera, seat)
        return self.pixels()

    def pixels(self):
        png = b64decode(self.call("png").partition(",")[2])
        return np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


class Studio:
    def __init__(self, browser, files, url):
        self.browser = browser
        self._files = files
        self._url = url

    @contextmanager
    def screen(self, film, query="", **options):
        opening = [film.presentation, *film.events]
        self._files.update({f"/opening/{at}": message for at, message in enumerate(opening)})
        self._files.update({f"/chunk/{at}": message for at, message in enumerate(film.chunks)})
        programme = {"frames": film.frame_count, "chunk_frames": CHUNK_TICKS}
        self.browser.errors.clear()
        page = self.browser.new_page(**options)
        try:
            page.goto(self._url + query)
            given = f"{json.dumps(programme)}, {len(opening)}"
            page.evaluate(f"import('/studio.js').then((it) => it.open({given}))")
            yield Screen(page)
        finally:
            page.context.close()
        assert not self.browser.errors, self.browser.errors


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, files, *arguments):
        self._files = files
        super().__init__(*arguments, directory=ASSETS)

    def do_GET(self):
        self.path = self.path.partition("?")[0]
        if self.path not in self._files:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(self.path))
        self.send_header("Cache-Control", "no-store")
        # An isolated page has a finer clock.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        self.end_headers()
        return self.wfile.write(self._files[self.path])

    def log_message(self, *_):
        pass


def _page():
    if not settings.configured:
        settings.configure(STATIC_URL="/static/", USE_I18N=False)
        django.setup()
    engine = Engine([ASSETS / "templates"], libraries={"static": "django.templatetags.static"})
    return engine.from_string(PAGE).render(Context())


@contextmanager
def open_studio():
    script = Path(__file__).with_suffix(".js").read_bytes()
    files = {"/studio.html": _page().encode(), "/studio.js": script}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, files)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with chromium() as browser:
                yield Studio(browser, files, f"http://127.0.0.1:{server.server_port}/studio.html")
        finally:
            server.shutdown()
