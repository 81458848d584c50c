"""Where Celery meets the worker."""

from celery import shared_task
from celery.signals import worker_process_init, worker_shutting_down

from competitions.matches.heartbeat import set_stopping, start_reporting
from competitions.matches.waking import WORK_TASK
from competitions.matches.worker import drain
from simulation.sandbox.availability import sandbox_problem
from simulation.seats.sandboxed import SandboxedSeat
from simulation.warmup import warm_up


@shared_task(name=WORK_TASK, ignore_result=True)
def work() -> None:
    drain()


@worker_process_init.connect
def _warm_up(**_: object) -> None:
    start_reporting()
    if not sandbox_problem():
        warm_up(SandboxedSeat)  # so that the first upload does not wait for it


@worker_shutting_down.connect
def _stop(**_: object) -> None:
    set_stopping(True)
