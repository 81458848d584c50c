"""Where Celery meets the worker."""

from celery import shared_task
from celery.signals import worker_process_init, worker_shutting_down

from competitions.matches.heartbeat import set_stopping
from competitions.matches.waking import WORK_TASK
from competitions.matches.worker import drain, start_up


@shared_task(name=WORK_TASK, ignore_result=True)
def work() -> None:
    drain()


@worker_process_init.connect
def _start(**_: object) -> None:
    start_up()


@worker_shutting_down.connect
def _stop(**_: object) -> None:
    set_stopping(True)
