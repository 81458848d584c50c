"""The steps by which a newly forked process gives up everything, before it sees any entry."""

import fcntl
import os
import resource
import signal
import socket
import struct
from collections.abc import Sequence
from pathlib import Path

from simulation.sandbox import landlock, seccomp
from simulation.sandbox.landlock import Grant
from simulation.sandbox.linux import PR_SET_NO_NEW_PRIVS, PR_SET_PDEATHSIG, prctl, syscall
from simulation.sandbox.order import Order

_MOST_DESCRIPTORS = 64
_EVERYONES_LIMITS = {
    resource.RLIMIT_STACK: 8 * 2**20,
    resource.RLIMIT_SIGPENDING: 64,
    resource.RLIMIT_MEMLOCK: 0,
    resource.RLIMIT_CORE: 0,
}
_CAPABILITIES_VERSION_3 = 0x20080522


def keep_only(descriptors: Sequence[int]) -> None:
    """Renumber these as 0, 1, 2 and so on, and close every other."""
    count = len(descriptors)
    for number, copy in enumerate([fcntl.fcntl(old, fcntl.F_DUPFD, count) for old in descriptors]):
        os.dup2(copy, number)
    os.closerange(count, 1 + max(int(link.name) for link in Path("/proc/self/fd").iterdir()))


def set_limits(limits: dict[int, int]) -> None:
    for kind, most in (_EVERYONES_LIMITS | limits).items():
        ceiling = resource.getrlimit(kind)[1]
        if ceiling != resource.RLIM_INFINITY:
            most = min(most, ceiling)
        resource.setrlimit(kind, (most, most))


def drop_capabilities() -> None:
    syscall("capset", struct.pack("Ii", _CAPABILITIES_VERSION_3, 0), bytes(24))


def confine(
    order: Order, grants: Sequence[Grant], program: bytes, keeper: socket.socket, keeper_pid: int
) -> None:
    """Ends by sending the filter's listener to the keeper, which proves that all went well."""
    Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, we go first
    mapped_bytes = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    set_limits(
        {
            resource.RLIMIT_AS: mapped_bytes + order.memory_bytes,
            resource.RLIMIT_FSIZE: max(order.output_bytes, order.scratch_bytes),
            resource.RLIMIT_NOFILE: _MOST_DESCRIPTORS,
            resource.RLIMIT_NPROC: 0,
        }
    )
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    landlock.restrict(grants, min(landlock.abi_version(), order.newest_landlock_abi))
    drop_capabilities()
    # Last, because a change of credentials can clear it. The filter forbids clearing it again.
    prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != keeper_pid:
        raise ProcessLookupError("the keeper has gone")
    listener = seccomp.install(program, os.getpid())
    socket.send_fds(keeper, [b"confined"], [listener])
    os.close(listener)
