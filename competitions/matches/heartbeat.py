"""Keeps a lease alive while its match is played, and stops the match when the lease is gone."""

import logging
import mmap
import threading
from typing import Self

from django.db import DatabaseError, connection

from competitions.matches import leases

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0

# Made before Celery forks its pool, so that every pool process sees the parent's write.
_stopping = mmap.mmap(-1, 1)


def set_stopping(stopping: bool) -> None:
    _stopping[0] = stopping


def is_stopping() -> bool:
    return bool(_stopping[0])


class Abandoned(Exception):
    """The worker is stopping, or the match is no longer its own."""


class Heartbeat:
    """Beats from a thread, because the match loop is silent while it waits for a controller."""

    def __init__(self, lease: leases.Lease) -> None:
        self._lease = lease
        self._lost = False
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._beat, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()

    def check(self) -> None:
        if self._lost or is_stopping():
            raise Abandoned

    def _beat(self) -> None:
        while not self._lost and not self._over.wait(BEAT_SECONDS):
            try:
                if is_stopping():
                    # The match loop may be stuck on a controller until this process is killed.
                    leases.hand_back(self._lease.held)
                self._lost = not leases.renew(self._lease)
            except DatabaseError:
                logger.warning("Match %s missed a heartbeat.", self._lease.match_id)
            finally:
                connection.close()
