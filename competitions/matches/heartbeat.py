"""Keeps a lease alive while its match is played, and stops the match when the lease is gone."""

import logging
import mmap
import threading
import time
from contextvars import copy_context
from typing import Self

from django.db import Error, connection

from competitions.matches import leases, presence

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
# Controllers' own limits end a match long before this. Only a worker that hangs gets here.
STALL_SECONDS = 3600.0

# Made before Celery forks its pool, so that every pool process sees the parent's write.
_stopping = mmap.mmap(-1, 1)


def set_stopping(stopping: bool) -> None:
    _stopping[0] = stopping


def is_stopping() -> bool:
    return bool(_stopping[0])


def start_reporting(*, only_checks: bool = False) -> threading.Event:
    """Keep this process on the list of live workers, from a thread, until it ends.

    It is listed as starting until the event is set.
    """
    started = threading.Event()

    def report_for_ever() -> None:
        while not is_stopping():
            is_starting = not started.is_set()
            try:
                presence.report(only_checks=only_checks, is_starting=is_starting)
            except Error:
                logger.warning("This worker could not report in.")
                connection.close()
            (started.wait if is_starting else time.sleep)(presence.REPORT_EVERY.total_seconds())

    threading.Thread(target=report_for_ever, name="presence", daemon=True).start()
    return started


class Abandoned(Exception):
    """The worker is stopping, or the match is no longer its own."""


class Heartbeat:
    """Beats from a thread, because the match loop is silent while it waits for a controller."""

    def __init__(self, lease: leases.Lease) -> None:
        self._lease = lease
        self._lost = False
        self._checked_at = time.monotonic()
        self._over = threading.Event()
        self._thread = threading.Thread(target=copy_context().run, args=[self._beat], daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()

    def check(self) -> None:
        self._checked_at = time.monotonic()
        if self._lost or is_stopping():
            raise Abandoned

    def _beat(self) -> None:
        while not self._lost and not self._over.wait(BEAT_SECONDS):
            try:
                if is_stopping():
                    # The match loop may be stuck on a controller until this process is killed.
                    leases.hand_back(self._lease.held)
                elif time.monotonic() - self._checked_at > STALL_SECONDS:
                    leases.record_fault(self._lease.held, "it stopped making progress")
                self._lost = not leases.renew(self._lease)
            except Error:
                logger.warning("Match %s missed a heartbeat.", self._lease.match_id)
            finally:
                connection.close()
