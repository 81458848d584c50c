"""Processes that are restarted when they die, and that never outlive the launcher."""

import atexit
import gc
import logging
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

logger = logging.getLogger(__name__)

RESTART_PAUSE_S = 3.0  # between two starts, so that one that cannot start does not spin
GRACE_S = 2.5
CLEARING_S = 1.5
LOOK_EVERY_S = 2.0
# How long a child may stand stopped, by a signal or a debugger, before it is replaced.
FROZEN_S = 30.0
FROZEN_WITH_LOCK_S = 4.0  # nobody else can write to SQLite meanwhile


class Child:
    def __init__(
        self,
        name: str,
        module: str,
        *descriptors: int,
        temporary: Path,
        on_death: Callable[[int], None] = lambda pid: None,
    ) -> None:
        """Run `module`, which gets the numbers of the inherited `descriptors` as its arguments,
        and a folder in `temporary` for its temporary files."""
        self.name, self._module, self._descriptors = name, module, descriptors
        self._temporary, self._on_death = temporary, on_death
        self._start()

    def _start(self) -> None:
        self._started_at = self._looked_at = self._awake_at = time.monotonic()
        self._own_folder = tempfile.mkdtemp(prefix="", dir=self._temporary)
        self.process = subprocess.Popen(
            # With -P, a simulation.py in the working directory is not taken for ours.
            [sys.executable, "-P", "-m", self._module, *map(str, self._descriptors)],
            env=os.environ
            | {"TMPDIR": self._own_folder, "RACECRAFT_LASTING_TMPDIR": tempfile.gettempdir()},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            pass_fds=self._descriptors,
            # Ctrl-C must not reach a controller: it would look like the controller's own failure.
            start_new_session=True,
        )
        self._is_buried = False

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def keep_alive(self) -> None:
        if not self.is_alive() and time.monotonic() - self._started_at > RESTART_PAUSE_S:
            code = self.process.returncode
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            logger.warning("%s stopped (%s). Starting it again.", self.name, cause)
            self._start()

    def is_alive(self) -> bool:
        """Ends it if it is frozen, and clears up after it once it has ended."""
        if not self._is_buried and (self.has_ended() or self._is_frozen()):
            self._is_buried = True
            self.kill()
            shutil.rmtree(self._own_folder, ignore_errors=True)
            self._on_death(self.process.pid)
        return not self._is_buried

    def _is_frozen(self) -> bool:
        now, pid = time.monotonic(), self.process.pid
        if now - self._looked_at < LOOK_EVERY_S:
            return False
        self._looked_at = now
        if psutil.Process(pid).status() not in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
            self._awake_at = now
            return False
        if now - self._awake_at < (FROZEN_WITH_LOCK_S if holds_a_write_lock(pid) else FROZEN_S):
            return False
        logger.warning("%s has been frozen for %.0f s. Ending it.", self.name, now - self._awake_at)
        return True

    def kill(self) -> None:
        """End its process group. The sandbox has its own, and ends itself when it notices."""
        if self.process.stdin and not self.process.stdin.closed:  # later its id may be another's
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()

    def descendants(self) -> list[psutil.Process]:
        """None once it has ended, since they then have another parent."""
        return [] if self.has_ended() else psutil.Process(self.process.pid).children(recursive=True)


def holds_a_write_lock(pid: int) -> bool:
    """On any file. SQLite holds one only during a transaction."""
    with suppress(FileNotFoundError):  # only Linux tells
        return f" WRITE {pid} " in Path("/proc/locks").read_text()
    return False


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

    if sys.platform == "linux":  # where it works for a frozen child too
        from simulation.sandbox.linux import PR_SET_PDEATHSIG, prctl

        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=wait_and_end, name="lifeline", daemon=True).start()


def exit_quickly() -> None:
    """Spare the process its last garbage collections, which are slow once Numba is loaded."""
    atexit.register(gc.freeze)
