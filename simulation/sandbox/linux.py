"""The system calls that the standard library does not wrap, or not in every build of Python."""

import ctypes
import os
from functools import cache
from pathlib import Path

from simulation.sandbox.syscalls import NUMBERS

_PF_EXITING = 4
PR_SET_PDEATHSIG = 1
PR_SET_NO_NEW_PRIVS = 38
F_ADD_SEALS = 1033
SEAL_SEAL, SEAL_SHRINK, SEAL_GROW = 1, 2, 4
_MFD_CLOEXEC, MFD_ALLOW_SEALING = 1, 2


@cache
def libc() -> ctypes.CDLL:
    library = ctypes.CDLL(None, use_errno=True)
    library.syscall.restype = ctypes.c_long
    return library


@cache
def machine() -> str:
    return os.uname().machine


def syscall(name: str, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result = libc().syscall(ctypes.c_long(NUMBERS[machine()][name]), *words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")
    return result


def prctl(option: int, value: int) -> None:
    syscall("prctl", option, value, 0, 0, 0)


# A Python built against an old C library, as conda's is, has neither of these in `os`.
def pidfd_open(pid: int) -> int:
    return syscall("pidfd_open", pid, 0)


def memfd_create(name: str, flags: int = _MFD_CLOEXEC) -> int:
    return syscall("memfd_create", name.encode(), flags)


def cpu_clock(pid: int) -> int:
    """The id of the clock that counts a process's CPU time, as clock_getcpuclockid gives it."""
    return ~pid << 3 | 2


def threads_of(pid: int) -> list[int]:
    """There are none once the process has gone."""
    try:
        return [int(name) for name in os.listdir(f"/proc/{pid}/task")]  # noqa: PTH208 (faster)
    except (FileNotFoundError, ProcessLookupError):
        return []


def is_ending(pid: int) -> bool:
    """True from before it closes its descriptors, which is sooner than any wait would tell."""
    try:
        flags = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].split()[6]
    except (FileNotFoundError, ProcessLookupError):
        return True
    return bool(int(flags) & _PF_EXITING)


def state_of(thread: int) -> bytes:
    """The letter that ps shows."""
    return Path(f"/proc/{thread}/task/{thread}/stat").read_bytes().rpartition(b") ")[2][:1]
