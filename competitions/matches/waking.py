"""Tells workers to look at the queue. The message holds nothing, so it may be lost or doubled."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

WORK_TASK = "competitions.work"
# Messages wait only while no worker is idle, and each worker that wakes wakes the next.
MOST_WAITING = 8


def wake_a_worker() -> None:
    transaction.on_commit(lambda: _messenger(os.getpid()).ask(), robust=True)


class _Messenger:
    """Sends from a thread, so that nobody waits for a broker that is down."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "waking")
        self._is_asked = Event()

    def ask(self) -> None:
        if not self._is_asked.is_set():
            self._is_asked.set()
            self._thread.submit(self._send)

    def _send(self) -> None:
        self._is_asked.clear()
        try:
            with current_app.connection_for_write() as broker:
                broker.ensure_connection(max_retries=0)
                queue = current_app.conf.task_default_queue
                if broker.default_channel.queue_declare(queue).message_count < MOST_WAITING:
                    current_app.send_task(WORK_TASK, connection=broker, retry=False)
        except Exception as error:
            # The rows are saved, and the sweep sends another.
            logger.warning("Could not wake a worker: %s", error)


@cache
def _messenger(pid: int) -> _Messenger:
    """One for each process, since a fork inherits no thread."""
    return _Messenger()
