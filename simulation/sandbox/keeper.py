"""The trusted parent of one confined process: it starts it, answers for it and clears it away.

It sends its client two notes: that the process is confined, or why not, and how it ended.
"""

import fcntl
import json
import os
import select
import shutil
import signal
import socket
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NoReturn

from simulation.sandbox import seccomp
from simulation.sandbox.confinement import confine, keep_only
from simulation.sandbox.gate import Gate
from simulation.sandbox.linux import (
    F_ADD_SEALS,
    MFD_ALLOW_SEALING,
    SEAL_GROW,
    SEAL_SHRINK,
    memfd_create,
    pidfd_open,
)
from simulation.sandbox.nudges import Nudger
from simulation.sandbox.order import MAX_NOTE_BYTES, Order
from simulation.sandbox.policy import KEEPER_DESCRIPTOR, MAILBOX_DESCRIPTOR, cell_grants
from simulation.sandbox.profile import Profile
from simulation.sandbox.scratch import Scratch
from simulation.sandbox.tree.keeper import TreeKeeper


def keep(client: socket.socket, profile: Profile) -> None:
    # Hanging up tells the client that all is cleared away, sooner than our exit would.
    with client, ExitStack() as cleanup, suppress(ConnectionError):
        try:
            message, images, _, _ = socket.recv_fds(client, MAX_NOTE_BYTES, 1)
            note = json.loads(message)
            keeper = (
                TreeKeeper(client, note, images[0], cleanup)
                if images
                else _Keeper(client, note, profile, cleanup)
            )
        except OSError as error:
            client.send(json.dumps({"problem": str(error)}).encode())
        else:
            keeper.watch()


class _Keeper:
    def __init__(
        self, client: socket.socket, note: dict[str, Any], profile: Profile, cleanup: ExitStack
    ) -> None:
        self._client = client
        self._profile = profile
        self._order = order = Order(**note["order"])
        os.sched_setaffinity(0, note["cores"])
        # The client's socket alone would not tell: a fork of the client may hold it open.
        self._client_exit = pidfd_open(note["pid"])

        folder = Path(tempfile.mkdtemp(prefix="racecraft-cell-", dir=note["temporary"])).resolve()
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        self._entry, self._scratch = folder / "entry", folder / "scratch"
        for path in (self._entry, self._scratch):
            path.mkdir()
            profile.view.show(str(path))

        output = memfd_create("output", MFD_ALLOW_SEALING)
        fcntl.fcntl(output, fcntl.F_SETFL, os.O_APPEND)
        mailbox = memfd_create("mailbox", MFD_ALLOW_SEALING)
        os.ftruncate(mailbox, order.mailbox_bytes)
        # Shrinking it would crash the referee, which maps it.
        fcntl.fcntl(mailbox, F_ADD_SEALS, SEAL_SHRINK | SEAL_GROW)
        requests, replies = os.pipe(), os.pipe()
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)

        keeper_pid = os.getpid()
        self._pid = os.fork()
        if self._pid == 0:
            inherited = [output, output, requests[0], replies[1], mailbox, theirs.fileno()]
            self._become_confined(inherited, keeper_pid)
        cleanup.callback(self._end_process)
        theirs.close()

        self._process_exit = pidfd_open(self._pid)
        self._nudger = Nudger(replies[1])  # after the fork, which must not inherit its secret
        os.close(replies[1])
        scratch = Scratch(self._scratch, self._pid, order.scratch_bytes, order.scratch_files)
        message, listeners, _, _ = socket.recv_fds(ours, MAX_NOTE_BYTES, 1)
        if not listeners:
            raise OSError(message.decode() or "the process died while it was being confined")
        self._listener = listeners[0]
        self._gate = Gate(self._pid, profile.view, self._scratch, scratch)
        started = {
            "pid": self._pid,
            "keeper_pid": keeper_pid,
            "entry": str(self._entry),
            "secret": self._nudger.secret.hex(),
        }
        socket.send_fds(
            client, [json.dumps(started).encode()], [*requests, replies[0], output, mailbox]
        )

    def _become_confined(self, inherited: list[int], keeper_pid: int) -> NoReturn:
        try:
            # Not our own input, whose flags every other cell would read and write too.
            keep_only([os.open(os.devnull, os.O_RDWR), *inherited])
            with socket.socket(fileno=KEEPER_DESCRIPTOR) as keeper:
                try:
                    os.chdir(self._entry)
                    grants = [*self._profile.grants, *cell_grants(self._entry, self._scratch)]
                    confine(self._order, grants, self._profile.filter, keeper, keeper_pid)
                except OSError as error:
                    keeper.send(str(error).encode())
                    raise
            self._profile.run(self._entry, self._scratch, MAILBOX_DESCRIPTOR)
        finally:
            os._exit(1)

    def watch(self) -> None:
        """Serve the process until the client hangs up or dies."""
        events = select.poll()
        for descriptor in (self._client, self._client_exit, self._process_exit, self._listener):
            events.register(descriptor, select.POLLIN)
        while True:
            ready = dict(events.poll(1000 * self._nudger.nudge_if_due()))
            if self._client.fileno() in ready or self._client_exit in ready:
                return
            if self._process_exit in ready:
                break
            if ready.get(self._listener, 0) & select.POLLIN:
                seccomp.answer(self._listener, self._gate.decide)
        self._report_ending()
        events.unregister(self._process_exit)
        events.unregister(self._listener)
        events.poll()

    def _report_ending(self) -> None:
        # Not reaped yet: the client still uses the id, so it must not go to another process.
        ending = os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOWAIT)
        assert ending is not None
        code = ending.si_status if ending.si_code == os.CLD_EXITED else -ending.si_status
        self._client.send(json.dumps({"code": code}).encode())
        self._nudger.close()

    def _end_process(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
