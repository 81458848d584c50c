"""The trusted process outside a tree's namespaces: it starts the tree, meters it and ends it.

It sends its client a note when the program is confined, whenever the tree's processes change, and
when it has ended. Any note from the client is a sign of attention.
"""

import json
import os
import select
import signal
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from simulation.sandbox.linux import memfd_create, pidfd_open, syscall
from simulation.sandbox.nudges import chance
from simulation.sandbox.order import MAX_NOTE_BYTES
from simulation.sandbox.tree.founder import found
from simulation.sandbox.tree.order import Breach, TreeOrder
from simulation.sandbox.tree.root import USER_ID
from simulation.sandbox.tree.tracer import Tracer

_NEW_MOUNTS, _NEW_HOST_NAME, _NEW_IPC = 0x20000, 0x4000000, 0x8000000
_NEW_USERS, _NEW_PIDS, _NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
_NAMESPACES = _NEW_MOUNTS | _NEW_HOST_NAME | _NEW_IPC | _NEW_USERS | _NEW_PIDS | _NEW_NETWORK
_NOBODY = 65534
_MOST_CORES = 2
_SURVEY_SECONDS = 0.02
_PIPE_BYTES = 2**16


class TreeKeeper:
    def __init__(
        self, client: socket.socket, note: dict[str, Any], files: int, cleanup: ExitStack
    ) -> None:
        self._client = client
        self._order = order = TreeOrder(**note["order"])
        self._client_exit = pidfd_open(note["pid"])
        self._output = memfd_create("output")
        self._output_bytes = 0
        self._printed, printing = os.pipe()
        os.set_blocking(self._printed, False)
        os.fchmod(printing, 0o622)  # for scripts that open /dev/stderr
        self._founder_line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)

        self._founder = _clone_into_namespaces()
        if self._founder == 0:
            found(order, printing, theirs.fileno(), files)
        theirs.close()
        os.close(files)
        # Compilers size their pools by this, and must fit the limits on any machine.
        cores = chance.sample(note["cores"], min(len(note["cores"]), _MOST_CORES))
        os.sched_setaffinity(self._founder, cores)
        _map_identity(self._founder)
        self._tracer = Tracer(self._founder)
        cleanup.callback(self._end_tree)

        self._signals, signalling = os.pipe2(os.O_NONBLOCK)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(signalling, warn_on_full_buffer=False)
        self._ending: dict[str, Any] = {}
        self._told: dict[str, Any] = {}
        self._attended_ns = 0
        self._founder_line.send(b"+")
        self._announce()

    def _announce(self) -> None:
        while not _readable([self._founder_line], 0):
            _readable([self._founder_line, self._signals])
            self._follow()
        message, sockets, _, _ = socket.recv_fds(self._founder_line, MAX_NOTE_BYTES, 1)
        if not sockets:
            raise OSError(json.loads(message)["problem"] if message else "its first process died")
        self._told = self._census()
        started = json.dumps({"keeper_pid": os.getpid(), **self._told}).encode()
        socket.send_fds(self._client, [started], [self._output, self._printed, *sockets])
        os.close(sockets[0])

    def _follow(self) -> bool:
        with suppress(BlockingIOError):
            os.read(self._signals, _PIPE_BYTES)
        return self._tracer.follow()

    def watch(self) -> None:
        """Serve the tree until the client hangs up or dies."""
        survey_at, is_busy, is_flooding = 0.0, True, False
        while not self._tracer.is_over and not self._ending:
            # Waking for every line that it prints would cost more than a tick does.
            sources = [
                self._client,
                self._client_exit,
                self._signals,
                *[self._printed] * is_flooding,
            ]
            pause = 0 if is_busy else max(survey_at - time.monotonic(), 0)
            if not self._is_wanted(_readable(sources, pause)):
                return
            is_busy = self._follow()
            is_flooding = self._copy_output() > _PIPE_BYTES // 4
            self._tell_changes()
            if time.monotonic() >= survey_at:
                self._survey()
                survey_at = time.monotonic() + _SURVEY_SECONDS
        self._end_tree()
        with suppress(BlockingIOError):
            self._founder_line.setblocking(False)
            last_word = self._founder_line.recv(MAX_NOTE_BYTES)
            self._ending = self._ending or json.loads(last_word or b"{}")
        # A client that is busy elsewhere may have left no room for the last note.
        unsent = [self._client]
        signs_of_life: list[Any] = [self._client, self._client_exit]
        while True:
            ready, writable, _ = select.select(signs_of_life, unsent, [])
            if not self._is_wanted(ready):
                return
            if writable:
                unsent.pop().send(json.dumps(self._census() | {"ending": self._ending}).encode())

    def _is_wanted(self, ready: list[Any]) -> bool:
        if self._client in ready:
            self._attended_ns = self._tracer.cpu_ns()
            return bool(self._client.recv(MAX_NOTE_BYTES))
        return self._client_exit not in ready

    def _census(self) -> dict[str, Any]:
        tracer = self._tracer
        return {
            "pids": sorted(tracer.processes),
            "departed_ns": tracer.departed_ns,
            "was_full": tracer.most_tasks >= self._order.tasks,
        }

    def _tell_changes(self) -> None:
        if (census := self._census()) != self._told:
            with suppress(BlockingIOError):  # the next round will bring it up to date
                self._client.send(json.dumps(census).encode(), socket.MSG_DONTWAIT)
                self._told = census

    def _copy_output(self) -> int:
        try:
            # In one step, so that the client finds every byte in the pipe or in the file.
            count = os.splice(self._printed, self._output, _PIPE_BYTES)
        except BlockingIOError:
            return 0
        self._output_bytes += count
        if self._output_bytes >= self._order.output_bytes:
            self._ending = {"breach": Breach.OUTPUT}
        return count

    def _survey(self) -> None:
        order = self._order
        if (held := self._tracer.memory_bytes(order.memory_bytes)) > order.memory_bytes:
            self._ending = {"breach": Breach.MEMORY, "memory_bytes": held}
        elif self._tracer.cpu_ns() - self._attended_ns > 1e9 * order.unattended_seconds:
            self._ending = {"breach": Breach.TIME}

    def _end_tree(self) -> None:
        if not self._tracer.is_over:
            os.kill(self._founder, signal.SIGKILL)
        while self._tracer.follow(wait=True):
            pass
        self._copy_output()


def _readable(sources: list[Any], seconds: float | None = None) -> list[Any]:
    return select.select(sources, [], [], seconds)[0]


def _clone_into_namespaces() -> int:
    """As a fork does. Python's own cannot put the child in new namespaces."""
    try:
        return syscall("clone", _NAMESPACES | signal.SIGCHLD, 0, 0, 0, 0)
    except OSError as error:
        raise OSError("the kernel or the container forbids new user namespaces") from error


def _map_identity(pid: int) -> None:
    """Never to root, who owns the host's files and is exempt from the limit on processes."""
    process = Path(f"/proc/{pid}")
    user, group = os.geteuid(), os.getegid()
    if user == 0:
        user = group = _NOBODY
    else:
        (process / "setgroups").write_text("deny")
    try:
        (process / "uid_map").write_text(f"{USER_ID} {user} 1")
        (process / "gid_map").write_text(f"{USER_ID} {group} 1")
    except OSError as error:
        raise OSError(f"a namespace may not be given user {user} ({error.strerror})") from error
