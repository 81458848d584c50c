"""The first process of a tree's namespaces. It furnishes them, starts the program and waits.

It is trusted and beyond the program's reach. When it ends, the kernel kills all the others.
"""

import fcntl
import json
import os
import resource
import signal
import socket
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from simulation.sandbox import landlock, seccomp
from simulation.sandbox.confinement import drop_capabilities, keep_only, set_limits
from simulation.sandbox.linux import PR_SET_NO_NEW_PRIVS, machine, prctl
from simulation.sandbox.tree import image, policy, root
from simulation.sandbox.tree.order import ENTRY_FOLDER, Breach, TreeOrder

_KEEPER, _IMAGE = 3, 4  # descriptors
_MOST_DESCRIPTORS = 128
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_PR_SET_DUMPABLE = 4
_FILTER = seccomp.compile_filter(policy.RULES, machine())


def found(order: TreeOrder, output: int, keeper: int, files: int) -> NoReturn:
    try:
        keep_only([0, output, output, keeper, files])
        line = socket.socket(fileno=_KEEPER)
        try:
            if line.recv(1):  # we are traced, and have an identity
                _furnish(order)
                _tell(line, _wait_for(_start(order, line), order))
        except OSError as error:
            _tell(line, {"problem": str(error)})
    finally:
        os._exit(0)


def _tell(keeper: socket.socket, note: dict[str, Any]) -> None:
    keeper.send(json.dumps(note).encode())


def _furnish(order: TreeOrder) -> None:
    os.setsid()
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, the tree goes first
    for buffer in ("tcp_rmem", "tcp_wmem"):  # of its own network; they would grow to megabytes
        Path("/proc/sys/net/ipv4", buffer).write_text("4096 65536 65536")
    held = root.take_hold(order)
    with suppress(PermissionError):  # only root may give up its groups
        os.setgroups([])
    os.setresgid(*[root.USER_ID] * 3)
    os.setresuid(*[root.USER_ID] * 3)
    os.umask(0o022)
    with open(_IMAGE, "rb", closefd=False) as files:
        root.enter(order, held, files)
    prctl(_PR_SET_DUMPABLE, 0)
    socket.sethostname("localhost")


def _start(order: TreeOrder, keeper: socket.socket) -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as seat:
        fcntl.ioctl(seat, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))
        seat.bind(("127.0.0.1", order.port))
        pid = os.fork()
        if pid == 0:
            _confine(order)
            socket.send_fds(keeper, [b"{}"], [seat.fileno()])
            os.closerange(_KEEPER, _MOST_DESCRIPTORS)
            os.execve(order.command[0], order.command, order.environment)
    return pid


def _confine(order: TreeOrder) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    set_limits(
        {
            resource.RLIMIT_NPROC: order.tasks + 1,  # the founder counts too
            resource.RLIMIT_NOFILE: _MOST_DESCRIPTORS,
        }
    )
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    abi = min(landlock.abi_version(), order.newest_landlock_abi)
    landlock.restrict(policy.grants(), abi, has_own_network=True)
    drop_capabilities()
    seccomp.install(_FILTER, os.getpid(), listens=False)


def _wait_for(program: int, order: TreeOrder) -> dict[str, Any]:
    while (ended := os.wait())[0] != program:
        pass
    code = os.waitstatus_to_exitcode(ended[1])
    if code:
        return {"code": code}
    if order.product_bytes:
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)  # all others in this namespace, such as a build's daemons
    # A wrapper may have left the real program running in the background.
    with suppress(ChildProcessError):
        while True:
            os.wait()
    if order.product_bytes:
        os.ftruncate(_IMAGE, 0)
        with open(_IMAGE, "wb", closefd=False) as product:
            product.seek(0)
            try:
                image.pack(Path(ENTRY_FOLDER), product, order.product_bytes)
            except image.Unpackable:
                return {"breach": Breach.PRODUCT}
    return {"code": 0}
