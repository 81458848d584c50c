"""The processes of one launcher. Importing this needs Django to be loaded."""

import logging
import socket
import threading
import time
from collections import deque
from contextlib import ExitStack
from functools import partial
from typing import NoReturn, Self

import click
from django.db import Error, connection

from competitions.matches import presence
from competitions.matches.services import write_off
from racecraft.launcher.checkers import Checkers
from racecraft.launcher.children import Child, stop_all
from racecraft.launcher.listener import is_healthy
from racecraft.launcher.temporary import crew_folder

logger = logging.getLogger(__name__)

WATCH_EVERY_S = 0.25
CONSULT_EVERY_S = 1.0


class Crew:
    """All stop when it is left."""

    def __init__(self) -> None:
        self._web: list[Child] = []
        self._workers: list[Child] = []
        self._checkers: Checkers | None = None
        self._dead_workers: deque[int] = deque()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._child = partial(Child, temporary=self._cleanup.enter_context(crew_folder()))
        return self

    def __exit__(self, *_: object) -> None:
        checkers = self._checkers.children if self._checkers else []
        with self._cleanup:
            stop_all([*self._web, *self._workers, *checkers])

    def add_web(self, listener: socket.socket, count: int) -> None:
        for number in range(1, count + 1):
            name = f"Web server {number}" if count > 1 else "The web server"
            self._web.append(self._child(name, "racecraft.launcher.web_server", listener.fileno()))

    def add_workers(self, count: int) -> None:
        worker = partial(self._child, on_death=self._dead_workers.append)
        checker = partial(worker, "A check worker", "racecraft.launcher.check_worker")
        # At least two, so that one team's slow check holds up nobody.
        self._checkers = Checkers(most=max(count, 2), start=checker)
        for number in range(1, count + 1):
            self._workers.append(worker(f"Worker {number}", "racecraft.launcher.celery_worker"))
        threading.Thread(target=self._consult_database, args=[self._checkers], daemon=True).start()

    def wait_until_serving(self, listener: socket.socket) -> None:
        while not is_healthy(listener):
            if all(web.has_ended() for web in self._web):
                raise click.ClickException("The web server could not start. Its error is above.")
            time.sleep(WATCH_EVERY_S)

    def watch(self) -> NoReturn:
        while True:
            time.sleep(WATCH_EVERY_S)
            try:
                for child in [*self._web, *self._workers]:
                    child.keep_alive()
                if self._checkers:
                    self._checkers.tend()
            except OSError as error:  # such as a full disk or memory
                logger.error("Could not start a process, and will try again: %s", error)

    def _consult_database(self, checkers: Checkers) -> NoReturn:
        """In a thread, so that a wait for the database never delays a restart."""
        while True:
            time.sleep(CONSULT_EVERY_S)
            try:
                while self._dead_workers:
                    write_off(presence.own_name(self._dead_workers[0]))
                    self._dead_workers.popleft()
                checkers.look_at_queue()
            except Error as error:
                logger.warning("The launcher could not use the database: %s", error)
                connection.close()
