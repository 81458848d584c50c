"""Starts confined processes, through a fork server that each client process has to itself."""

import atexit
import fcntl
import json
import mmap
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from simulation.errors import PlatformFault, SandboxUnavailable
from simulation.sandbox.linux import F_ADD_SEALS, SEAL_SEAL, SEAL_SHRINK, cpu_clock, state_of
from simulation.sandbox.nudges import separate
from simulation.sandbox.order import MAX_NOTE_BYTES, Order
from simulation.sandbox.requirements import missing_requirement
from simulation.seats.libraries import import_roots, numpy_environment

_PATIENCE_SECONDS = 60
_PIPE_BYTES = 16 * mmap.PAGESIZE  # all that a pipe holds, so that no nudge is cut in two
_BOOT = """\
import sys
sys.path += sys.argv[3:]
from simulation.sandbox.server import serve
serve(int(sys.argv[1]), sys.argv[2].split())
"""
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LC_ALL": "C",
    "TZ": "UTC0",
}


class ForkServer:
    def __init__(self, libraries: tuple[str, ...]) -> None:
        if problem := missing_requirement():
            raise SandboxUnavailable(problem)
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        roots = [*import_roots(), Path(__file__).parents[2]]
        arguments = [str(theirs.fileno()), " ".join(libraries), *map(str, roots)]
        # Some builds of Python find their own library only through this variable.
        loader = {name: os.environ[name] for name in os.environ.keys() & {"LD_LIBRARY_PATH"}}
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, *arguments],
                env=_ENVIRONMENT | numpy_environment() | loader,
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Ctrl-C is for the client, which then ends its cells. In a session of its own,
                # Linux would schedule them apart from us, and a yield would not reach them.
                process_group=0,
            )

    def connect(self) -> socket.socket:
        """A line to a new keeper."""
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, suppress(ConnectionError):  # the caller then finds the line dead
            socket.send_fds(self._socket, [b"+"], [theirs.fileno()])
        return ours

    def stop(self) -> None:
        """Cells that are running are not affected."""
        self._socket.close()
        self.process.kill()
        self.process.wait()


# By client, since a forked worker inherits its parent's, and by the optional libraries loaded.
_servers: dict[tuple[int, tuple[str, ...]], ForkServer] = {}
_lock = threading.Lock()


def fork_server(libraries: tuple[str, ...] = ()) -> ForkServer:
    """This process's server. Calling this early lets it start up while the caller does."""
    with _lock:
        server = _servers.get((os.getpid(), libraries))
        if server is None or server.process.poll() is not None:
            _stop_server(libraries)
            server = _servers[os.getpid(), libraries] = ForkServer(libraries)
        return server


def _stop_server(libraries: tuple[str, ...]) -> None:
    if server := _servers.pop((os.getpid(), libraries), None):
        server.stop()


@atexit.register
def _stop_servers() -> None:
    for _, libraries in list(_servers):
        _stop_server(libraries)


class Lodging(ABC):
    """Whatever a keeper holds confined for us. It runs on the cores of the caller."""

    output: int  # a descriptor of all that it has printed
    _output_start = 0
    _libraries: tuple[str, ...] = ()  # optional ones, which its fork server has loaded

    def __init__(self) -> None:
        with ExitStack() as self._cleanup:
            self._start()
            self._cleanup = self._cleanup.pop_all()

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def cpu_ns(self) -> int: ...

    @abstractmethod
    def is_asleep(self) -> bool: ...

    def output_size(self) -> int:
        return os.lseek(self.output, 0, os.SEEK_END) - self._output_start

    def read_output(self, count: int, offset: int) -> bytes:
        return os.pread(self.output, count, self._output_start + offset)

    def _place(self, order: object, *image: int) -> tuple[dict[str, Any], list[int]]:
        """Gives the keeper's first note and its descriptors."""
        try:
            message, descriptors = self._ask_a_keeper(order, image)
        except ConnectionError:  # the server died, too lately for us to have noticed
            _stop_server(self._libraries)
            message, descriptors = self._ask_a_keeper(order, image)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
            self._cleanup.callback(os.close, descriptor)
        note = json.loads(message)
        if "problem" in note:
            raise SandboxUnavailable(f"The sandbox cannot be set up here: {note['problem']}.")
        self.keeper_pid: int = note["keeper_pid"]
        return note, descriptors

    def _ask_a_keeper(self, order: object, image: Sequence[int]) -> tuple[bytes, list[int]]:
        self._keeper = self._cleanup.enter_context(fork_server(self._libraries).connect())
        self._keeper.settimeout(_PATIENCE_SECONDS)
        request = {
            "order": vars(order),
            "pid": os.getpid(),
            "cores": list(os.sched_getaffinity(0)),
            "temporary": tempfile.gettempdir(),
        }
        socket.send_fds(self._keeper, [json.dumps(request).encode()], image)
        message, descriptors, _, _ = socket.recv_fds(self._keeper, MAX_NOTE_BYTES, 5)
        if not message:
            raise ConnectionError("its fork server has died")
        return message, descriptors

    def _next_note(self) -> dict[str, Any]:
        with suppress(ConnectionError):
            if note := self._keeper.recv(MAX_NOTE_BYTES):
                return json.loads(note)
        raise PlatformFault("The sandbox's keeper process died.")

    def stop(self) -> None:
        """Kill it and wait until its processes and folders are gone. `output` stays open."""
        with suppress(OSError):
            self._keeper.shutdown(socket.SHUT_WR)
            while self._keeper.recv(MAX_NOTE_BYTES):
                pass

    def close(self) -> None:
        self.stop()
        self._cleanup.close()


class Cell(Lodging):
    """One confined Python process, with an empty entry folder."""

    _output_start = 1  # a file with no byte has no page to map

    def __init__(self, order: Order, libraries: tuple[str, ...] = ()) -> None:
        self._order = order
        self._libraries = libraries
        super().__init__()

    def _start(self) -> None:
        note, descriptors = self._place(self._order)
        self.pid: int = note["pid"]
        self._secret = bytes.fromhex(note["secret"])
        self.entry_folder = Path(note["entry"])
        # The keeper has done this already, unless it was killed.
        self._cleanup.callback(shutil.rmtree, self.entry_folder.parent, ignore_errors=True)
        # Holding the reading end too means that a write never meets a broken pipe.
        _, self.requests, self.replies, self.output, mailbox = descriptors
        os.set_blocking(self.requests, False)
        mapping = self._cleanup.enter_context(mmap.mmap(mailbox, self._order.mailbox_bytes))
        self.mailbox = self._cleanup.enter_context(memoryview(mapping))
        self._map_output()

    def _map_output(self) -> None:
        """Past a file's end, the rest of its last page reads as zeros until something is added."""
        os.ftruncate(self.output, mmap.PAGESIZE)
        page = mmap.mmap(self.output, mmap.PAGESIZE, access=mmap.ACCESS_READ)
        self._first_page = self._cleanup.enter_context(page)
        os.ftruncate(self.output, self._output_start)
        # Emptying it would crash us, who map it.
        fcntl.fcntl(self.output, F_ADD_SEALS, SEAL_SHRINK | SEAL_SEAL)

    def tripwire(self, size: int) -> tuple[mmap.mmap | bytes, int]:
        """Memory, and an index at which it reads 0 while the output stays at this size. Looking
        there takes no system call. Past the first page it never reads 0."""
        at = self._output_start + size
        return (self._first_page, at) if at < mmap.PAGESIZE else (b"+", 0)

    def cpu_ns(self) -> int:
        return time.clock_gettime_ns(cpu_clock(self.pid))

    def receive(self, begun: bytes, since: float) -> tuple[bytes, float] | None:
        """Wait for `replies`, unless a read of it has `begun`. Gives what `nudges.separate` does,
        or None if the process has ended."""
        if not begun or self._has_written():
            begun += os.read(self.replies, _PIPE_BYTES)
        return separate(begun, self._secret, since) if begun else None

    def _has_written(self) -> bool:
        events = select.poll()
        events.register(self.replies, select.POLLIN)
        return bool(events.poll(0))

    def is_asleep(self) -> bool:
        """Blocked or stopped with no reply given; not running, or queueing for a core or disk."""
        return state_of(self.pid) in b"ST" and not self._has_written()

    def exit_code(self) -> int:
        """How the process ended, once `replies` is at its end: negative for a signal."""
        return self._next_note()["code"]
