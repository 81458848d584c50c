"""Follows every process of a tree from its birth to its end.

Without root there is no control group to count for us, and a look now and then would miss the
processes that live in between. A tracer is told of each, and sees it before it is reaped.
"""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simulation.sandbox.linux import cpu_clock, state_of, syscall, threads_of

_CONTINUE, _SEIZE = 7, 0x4206
_FORKS_AND_CLONES, _KILL_ON_OUR_EXIT = 0b1110, 1 << 20
_THREADS_TOO = 0x40000000
_ANY_NEWS = os.WEXITED | os.WSTOPPED | os.WNOWAIT | _THREADS_TOO
_MOST_AT_ONCE = 100  # so that a storm of signals does not keep the keeper from its other checks
_ADDRESS_SPACES = 1
_SOCKET_BYTES = 2**19  # each counts as if its buffers were full
_SOCKETS = re.compile(rb"^sockets: used (\d+)")
_RESIDENT = re.compile(rb"^(?:RssAnon|VmSwap|VmPTE):\s+(\d+)", re.MULTILINE)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|SwapPss):\s+(\d+)", re.MULTILINE)
_TABLES = re.compile(rb"^VmPTE:\s+(\d+)", re.MULTILINE)


class Tracer:
    """The founder is traced too, but is no part of any figure."""

    def __init__(self, founder: int) -> None:
        syscall("ptrace", _SEIZE, founder, 0, _FORKS_AND_CLONES | _KILL_ON_OUR_EXIT)
        self._founder = founder
        self._tasks: set[int] = set()
        self.processes: set[int] = set()
        self.departed_ns = 0  # the CPU time of the processes that have ended
        self.most_tasks = 0
        self.is_over = False

    def follow(self, *, wait: bool = False) -> bool:
        """Deal with what has happened, and tell whether there is more."""
        options = _ANY_NEWS if wait else _ANY_NEWS | os.WNOHANG
        for _ in range(_MOST_AT_ONCE):
            news = None if self.is_over else os.waitid(os.P_ALL, 0, options)
            if news is None:
                return False
            if news.si_code in {os.CLD_TRAPPED, os.CLD_STOPPED}:
                self._resume(news.si_pid, news.si_status)
            else:
                self._bury(news.si_pid)
        return True

    def _resume(self, task: int, status: int) -> None:
        if task not in self._tasks and task != self._founder:
            self._tasks.add(task)
            self.most_tasks = max(self.most_tasks, len(self._tasks))
            with suppress(OSError):  # only a process's first thread has this clock
                time.clock_gettime_ns(cpu_clock(task))
                self.processes.add(task)
        is_signal = status < 256
        with suppress(ProcessLookupError):
            syscall("ptrace", _CONTINUE, task, 0, status * is_signal)

    def _bury(self, task: int) -> None:
        if task in self.processes:
            self.departed_ns += time.clock_gettime_ns(cpu_clock(task))
            self.processes.remove(task)
        self._tasks.discard(task)
        self.is_over = task == self._founder
        os.waitpid(task, _THREADS_TOO)

    def cpu_ns(self) -> int:
        return self.departed_ns + sum(map(time.clock_gettime_ns, map(cpu_clock, self.processes)))

    def memory_bytes(self, exact_above: int) -> int:
        """What it has really touched, not what it has reserved, which for a JVM is gigabytes."""
        sockets = int(next(iter(_figures(self._founder, "net/sockstat", _SOCKETS)), 0))
        buffers = sockets * _SOCKET_BYTES
        roughly = buffers + sum(map(_resident, self.processes))
        if roughly <= exact_above:
            return roughly
        # Forks share pages. Counting those once is slow.
        owners: list[int] = []
        for pid in self.processes:
            if not any(_share_all_memory(pid, owner) for owner in owners):
                owners.append(pid)
        return buffers + sum(map(_own_share, owners))


def _share_all_memory(one: int, other: int) -> bool:
    """As a process and the one that it is spawning do."""
    with suppress(OSError):
        return syscall("kcmp", one, other, _ADDRESS_SPACES, 0, 0) == 0 and state_of(one) != b"Z"
    return False


def _resident(pid: int, fields: re.Pattern[bytes] = _RESIDENT) -> int:
    return 1024 * sum(map(int, _figures(pid, "status", fields)))


def _own_share(pid: int) -> int:
    if share := _figures(pid, "smaps_rollup", _PROPORTIONAL):
        return 1024 * sum(map(int, share)) + _resident(pid, _TABLES)
    return _resident(pid)  # its maps are closed to us


def _figures(pid: int, file: str, fields: re.Pattern[bytes]) -> list[bytes]:
    """From any living thread: the first may have ended and left the memory to the others."""
    for task in _first_and_others(pid):
        with suppress(ProcessLookupError, FileNotFoundError, PermissionError):
            if found := fields.findall(Path(f"/proc/{task}/{file}").read_bytes()):
                return found
    return []


def _first_and_others(pid: int) -> Iterable[int]:
    yield pid
    yield from threads_of(pid)
