"""Tells workers to look at the queue. The message holds nothing, so it may be lost or doubled."""

from celery import current_app
from django.db import transaction

WORK_TASK = "competitions.work"


def wake_a_worker() -> None:
    # With the broker down the rows are still saved, and `sweep` sends another.
    transaction.on_commit(lambda: current_app.send_task(WORK_TASK), robust=True)
