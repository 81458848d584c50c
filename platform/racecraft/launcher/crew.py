"""The processes of one launcher. Importing this needs Django to be loaded."""

import socket
import time
from typing import NoReturn, Self

import click

from racecraft.launcher.checkers import Checkers
from racecraft.launcher.children import Child, stop_all
from racecraft.launcher.listener import is_healthy

WATCH_EVERY_S = 0.25


class Crew:
    """All stop when it is left."""

    def __init__(self) -> None:
        self._web: list[Child] = []
        self._workers: list[Child] = []
        self._checkers: Checkers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        stop_all([*self._web, *self._workers, *(self._checkers.children if self._checkers else [])])

    def add_web(self, listener: socket.socket, count: int) -> None:
        for number in range(1, count + 1):
            name = f"Web server {number}" if count > 1 else "The web server"
            self._web.append(Child(name, "racecraft.launcher.web_server", listener.fileno()))

    def add_workers(self, count: int) -> None:
        # At least two, so that one team's slow check holds up nobody.
        self._checkers = Checkers(most=max(count, 2))
        for number in range(1, count + 1):
            self._workers.append(Child(f"Worker {number}", "racecraft.launcher.celery_worker"))

    def wait_until_serving(self, listener: socket.socket) -> None:
        while not is_healthy(listener):
            if all(web.has_ended() for web in self._web):
                raise click.ClickException("The web server could not start. Its error is above.")
            time.sleep(WATCH_EVERY_S)

    def watch(self) -> NoReturn:
        while True:
            time.sleep(WATCH_EVERY_S)
            for child in [*self._web, *self._workers]:
                child.keep_alive()
            if self._checkers:
                self._checkers.tend()
