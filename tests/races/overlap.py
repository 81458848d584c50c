"""Two transactions on two connections, in a chosen order."""

from concurrent.futures import ThreadPoolExecutor, wait

from django.db import connection, transaction

from tests.site_process import wait_for


def overlap(first, second):
    """Runs `second` while `first` has done all but commit, and gives what it returns or raises.

    `first` commits once `second` has ended, or has come to wait for it.
    """
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            outcome = pool.submit(_apart, second)
            if connection.vendor == "sqlite":
                wait([outcome], timeout=0.05)  # which does not tell who waits
            else:
                wait_for(lambda: outcome.done() or _is_waited_for(), every=0.01)
        return outcome.result()


def _apart(job):
    try:
        return job()
    finally:
        connection.close()


def _is_waited_for():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks"
            " WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()
