"""Where Celery meets the worker."""

import logging
import threading
import time

from celery import shared_task
from celery.signals import worker_process_init, worker_shutdown, worker_shutting_down
from django.db import connection

from competitions.matches.heartbeat import is_stopping, set_stopping
from competitions.matches.waking import WORK_TASK
from competitions.matches.worker import drain, start_up

logger = logging.getLogger(__name__)

LOOK_UNASKED_EVERY_S = 10.0

_slot = threading.Lock()  # a process plays one match at a time


@shared_task(name=WORK_TASK, ignore_result=True)
def work() -> None:
    with _slot:
        drain()


def _look_unasked() -> None:
    """So that matches are played while the broker is down."""
    while not is_stopping():
        time.sleep(LOOK_UNASKED_EVERY_S)
        if not _slot.acquire(blocking=False):
            continue
        try:
            drain()
        except Exception:
            logger.exception("The worker failed between two matches.")
        finally:
            _slot.release()
            connection.close()


@worker_process_init.connect
def _start(**_: object) -> None:
    start_up()
    # Celery goes on to close the descriptor of any open connection, as if a fork had inherited it.
    # The pool would hand that connection out again, and its user would wait for ever.
    connection.close()
    threading.Thread(target=_look_unasked, name="unasked", daemon=True).start()


@worker_shutting_down.connect
def _stop(**_: object) -> None:
    set_stopping(True)


@worker_shutdown.connect
def _hand_back(**_: object) -> None:
    """Waits for the other thread, if it has a match."""
    set_stopping(True)
    with _slot:
        pass
