"""The viewer for matches and replays in this process: one page on loopback, with no site."""

import asyncio
import math
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import click
import uvicorn
from django.conf import settings
from servestatic import ServeStaticASGI

from competitions.matches.live.clock import Stamper
from competitions.matches.live.connection import ViewerSocket
from competitions.matches.live.log import FileLog, LogWriter
from competitions.matches.live.playback import Reel
from racecraft.assets import STATIC
from racecraft.portable.answering import answer_request
from racecraft.portable.page import replay_programme
from racecraft.portable.screening import Screening
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.match import Observer

DELAY_SECONDS = 0.3  # the page is on this machine
POLL_SECONDS = 0.1
# After the last frame has aired, so that a page has shown it before its replay takes over.
HOLD_SECONDS = 1.0
BROWSER_PATIENCE_SECONDS = 10


class Window:
    """`analysed` names the seats that will have telemetry, and `waiting` is shown until a match."""

    def __init__(self, *, port: int = 0, analysed: Sequence[str] = (), waiting: str = "") -> None:
        self.waiting = waiting
        self.log: Path | None = None
        self.screening: Screening | None = None
        self.onlookers: set[ViewerSocket] = set()
        self.is_closing = False
        self._port = port
        self._analysed = analysed
        self._numbers = count()
        self._ends_at = 0.0
        # Any page in the user's browser can reach a loopback port, but cannot guess this.
        self._key = secrets.token_urlsafe(12)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            try:
                listener = stack.enter_context(socket.create_server(("127.0.0.1", self._port)))
            except OSError as error:
                raise BadInput(
                    f"Port {self._port} is taken, or not allowed. Choose another."
                ) from error
            self._port = listener.getsockname()[1]
            self._folder = Path(stack.enter_context(TemporaryDirectory(prefix="racecraft-")))
            if not settings.configured:
                settings.configure()  # Channels reads them for each socket
            self._files = ServeStaticASGI(None, STATIC, "static/", max_age=0)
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
        """Each open page first swaps itself for the offline one, which outlives this process."""
        self.is_closing = True
        with self._cleanup, suppress(KeyboardInterrupt):
            _wait_until(lambda: not self.onlookers)

    @property
    def url(self) -> str:
        start = self.screening.start if self.screening else ""
        return f"http://127.0.0.1:{self._port}/{self._key}/{start and '?'}{start}"

    @property
    def is_on_air(self) -> bool:
        return time.time() < self._ends_at + HOLD_SECONDS

    def open_browser(self) -> None:
        """Waits for the page, which would else miss the start of a live match."""
        if click.launch(self.url) == 0:
            _wait_until(lambda: bool(self.onlookers))

    @contextmanager
    def airing(self) -> Iterator[Observer]:
        """An observer for one match, which replaces the one before on the page."""
        path = self._folder / f"{next(self._numbers)}.log"
        with closing(LogWriter(FileLog(path))) as log:
            previous, self.log, self._ends_at = self.log, path, math.inf
            if previous:
                previous.unlink()
            stamper = Stamper(log, DELAY_SECONDS)
            yield stamper
            self._ends_at = stamper.end()

    def show(self, screening: Screening) -> None:
        """It follows the match that is on air, if there is one."""
        self.screening = screening

    def finish_airing(self) -> None:
        _wait_until(lambda: not (self.onlookers and self.is_on_air))

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        home = f"/{self._key}/"
        if scope["type"] == "websocket":
            if scope["path"] == f"/ws/window{home}":
                await _Onlooker(self)(scope, receive, send)
            else:
                await send({"type": "websocket.close"})
        elif scope["path"].startswith(home):
            path, query = scope["path"].removeprefix(home), scope["query_string"].decode("latin-1")
            status, kind, body = await asyncio.to_thread(
                answer_request, path, query, self._key, self._analysed, self.screening
            )
            headers = [(b"content-type", kind.encode()), (b"cache-control", b"no-store")]
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": body})
        else:
            await self._files(scope, receive, send)


class _Onlooker(ViewerSocket):
    """Live during the air time, unless the replay is asked for; then the replay."""

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._window = window

    async def follow_programme(self) -> None:
        window, delivery = self._window, None
        sent: Json = {}
        window.onlookers.add(self)
        try:
            while not window.is_closing:
                log, screening = window.log, window.screening
                programme = self._programme(log, screening)
                if programme != sent:
                    is_new = programme.get("show") != sent.get("show")
                    if is_new and delivery:
                        delivery.cancel()
                    await self.send_json(**(sent := programme))
                    if is_new and screening and programme["mode"] == "replay":
                        delivery = self.start(self._replay(screening))
                    elif is_new and log:
                        delivery = self.start(self.relay(FileLog(log)))
                await asyncio.sleep(POLL_SECONDS)
            await self.send_json(type="closing")
            await asyncio.Future()  # cancelled when the page leaves
        finally:
            window.onlookers.remove(self)

    def _programme(self, log: Path | None, screening: Screening | None) -> Json:
        on_air = self._window.is_on_air
        if screening and (not on_air or self.scope["query_string"] == b"replay=1"):
            return replay_programme(screening.replay) | {"on_air": on_air}
        if log:
            live = {"type": "programme", "mode": "live", "match": 0, "show": log.stem}
            return live | {"on_air": True, "has_replay": screening is not None}
        return {"type": "programme", "mode": "waiting", "notice": self._window.waiting}

    async def _replay(self, screening: Screening) -> None:
        try:
            await self.play_back(Reel(screening.replay))
        except BadInput as error:
            await self.send_json(type="programme", mode="off", notice=str(error))


def _wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + BROWSER_PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS / 2)
