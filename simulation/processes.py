"""Worker processes for work that is shared among the cores."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from threading import Thread

import psutil

from simulation.seats.libraries import numpy_environment

_IDLE_S = 30  # after which a worker ends


@contextmanager
def pool_of(workers: int) -> Iterator[Executor]:
    """An exception kills its processes. Otherwise they stay for a while, for the next caller."""
    # Unlike the standard library's pool, loky's does not run the user's script again.
    from loky import get_reusable_executor

    pool = get_reusable_executor(
        workers,
        timeout=_IDLE_S,
        initializer=_begin_worker,
        initargs=(os.getpid(),),
        env=numpy_environment() | {"PYTHONHASHSEED": "0"},  # as in the sandbox
    )
    try:
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise


def _begin_worker(parent: int) -> None:
    os.dup2(2, 1)  # what a trusted controller prints must not mix with the parent's result
    _follow_parent(parent)


def _follow_parent(pid: int) -> None:
    """Ctrl-C is the parent's to handle. If it is killed while it sends a match, the worker would
    wait for the rest for ever."""

    def end_with_it() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_it, daemon=True).start()
