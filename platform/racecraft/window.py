"""The viewer for matches played in this process: one page on loopback, with no site or database."""

import asyncio
import secrets
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import click
import django
import uvicorn
from django.conf import settings
from django.template import Context, Engine
from servestatic import ServeStaticASGI

from competitions.matches.live.clock import Stamper
from competitions.matches.live.connection import ViewerSocket
from competitions.matches.live.log import LogWriter
from racecraft.assets import ASSETS
from simulation.match import Observer

DELAY_SECONDS = 0.3  # the page is on this machine
POLL_SECONDS = 0.1


class Window:
    def __init__(self, *, waiting: str) -> None:
        self.waiting = waiting
        self.log: Path | None = None
        self._numbers = count()
        self._ends_at = 0.0
        # Any page in the user's browser can reach a loopback port, but cannot guess this.
        self._key = secrets.token_urlsafe(12)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(TemporaryDirectory(prefix="racecraft-")))
            (self._folder / "page").mkdir()
            (self._folder / "page" / "index.html").write_text(self._page(), "utf-8")
            self._files = ServeStaticASGI(None, index_file=True, max_age=0)
            self._files.add_files(ASSETS / "static", prefix="static/")
            self._files.add_files(self._folder / "page", prefix=f"{self._key}/")

            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/{self._key}/"
            config = uvicorn.Config(
                self._serve, interface="asgi3", lifespan="off", log_config=None, access_log=False
            )
            server = uvicorn.Server(config)
            thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
            thread.start()
            stack.callback(thread.join, 2)
            stack.callback(setattr, server, "should_exit", True)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            time.sleep(max(self._ends_at - time.time(), 0))

    def announce(self) -> None:
        click.echo(f"Watch at {self.url}", err=True)
        if sys.stderr.isatty():
            click.launch(self.url)

    @contextmanager
    def airing(self) -> Iterator[Observer]:
        """An observer for one match, which replaces the one before on the page."""
        path = self._folder / f"{next(self._numbers)}.log"
        with closing(LogWriter(path)) as log:
            previous, self.log = self.log, path
            if previous:
                previous.unlink()
            stamper = Stamper(log, DELAY_SECONDS)
            yield stamper
            self._ends_at = stamper.end()

    def _page(self) -> str:
        settings.configure(STATIC_URL="/static/", USE_I18N=False)
        django.setup()
        libraries = {"static": "django.templatetags.static"}
        engine = Engine([str(ASSETS / "templates")], libraries=libraries)
        return engine.get_template("viewer/window.html").render(Context({"key": self._key}))

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await self._files(scope, receive, send)
        elif scope["path"] == f"/ws/window/{self._key}/":
            await _Onlooker(self)(scope, receive, send)
        else:
            await send({"type": "websocket.close"})


class _Onlooker(ViewerSocket):
    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window

    async def follow_programme(self) -> None:
        if not self._window.log:
            await self.send_json(type="programme", mode="waiting", notice=self._window.waiting)
        shown, delivery = None, None
        while True:
            log = self._window.log
            if log and log != shown:
                if delivery:
                    delivery.cancel()
                await self.send_json(type="programme", mode="live", show=log.stem, match=0)
                shown, delivery = log, self.start(self.relay(log))
            await asyncio.sleep(POLL_SECONDS)
