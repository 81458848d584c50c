"""Processes that are restarted when they die, and that never outlive the launcher."""

import atexit
import gc
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

logger = logging.getLogger(__name__)

RESTART_PAUSE_S = 3.0  # between two starts, so that one that cannot start does not spin
GRACE_S = 2.5
CLEARING_S = 1.5


class Child:
    def __init__(self, name: str, module: str, *descriptors: int) -> None:
        """Run `module`, which gets the numbers of the inherited `descriptors` as its arguments."""
        self.name, self._module, self._descriptors = name, module, descriptors
        self._start()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self.process = subprocess.Popen(
            # With -P, a simulation.py in the working directory is not taken for ours.
            [sys.executable, "-P", "-m", self._module, *map(str, self._descriptors)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=self._descriptors,
            # Ctrl-C must not reach a controller: it would look like the controller's own failure.
            start_new_session=True,
        )

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def keep_alive(self) -> None:
        if self.has_ended() and time.monotonic() - self._started_at > RESTART_PAUSE_S:
            code = self.process.returncode
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            logger.warning("%s stopped (%s). Starting it again.", self.name, cause)
            self.kill()
            self._start()

    def kill(self) -> None:
        """End its process group. The sandbox has its own, and ends itself when it notices."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def descendants(self) -> list[psutil.Process]:
        """None once it has ended, since they then have another parent."""
        return [] if self.has_ended() else psutil.Process(self.process.pid).children(recursive=True)


def stop_all(children: Sequence[Child]) -> None:
    """Ask first. Insisting loses nothing either, since the database owns the work."""
    deadline = time.monotonic() + GRACE_S
    started = set()
    for child in children:
        started.update(child.descendants())
        child.process.terminate()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(deadline - time.monotonic())
        started.update(child.descendants())
        child.kill()
    # Sandboxes get a moment to clear their folders.
    deadline = time.monotonic() + CLEARING_S
    while any(map(_is_alive, started)) and time.monotonic() < deadline:
        time.sleep(0.02)
    for process in filter(_is_alive, started):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _is_alive(process: psutil.Process) -> bool:
    """psutil's own waiting counts zombies, and a container's first process may never reap them."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def end_with_launcher() -> None:
    """Call in a child. Its input is a pipe that closes when the launcher goes, even by SIGKILL."""

    def wait_and_end() -> None:
        os.read(0, 1)
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=wait_and_end, name="lifeline", daemon=True).start()


def exit_quickly() -> None:
    """Spare the process its last garbage collections, which are slow once Numba is loaded."""
    atexit.register(gc.freeze)
