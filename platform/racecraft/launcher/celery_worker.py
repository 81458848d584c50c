"""One Celery worker of `racecraft up`, which starts one for each core.

Each has a single slot and no pool. On a polled transport a pool acknowledges late, so it leaves
messages waiting while a slot is free, and a pool's processes may not start processes.
"""

import os
import warnings

from celery.exceptions import SecurityWarning

from racecraft.celery import app
from racecraft.launcher.children import end_with_launcher, exit_quickly

if __name__ == "__main__":
    end_with_launcher()
    exit_quickly()
    # Celery warns about root on account of pickled messages, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # The checks would load every page's code into a process that serves none.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.Worker(
        pool_cls="solo",
        concurrency=1,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
