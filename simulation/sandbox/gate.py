"""Decides the system calls that the filter refers to the keeper.

Reading a path from the caller's memory is free of races here: the caller has one thread, which
waits for the answer, and shares writable memory with no other controller. A profile with several
threads or processes could not rely on that.
"""

import ctypes
import errno
import os
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from simulation.sandbox.scratch import Scratch

_AT_FDCWD = -100
_PATH_MAX = 4096
_OWN_DESCRIPTOR = re.compile(r"/proc/self/fd/[0-9]+")
_LOOKUPS = {"stat", "lstat", "newfstatat", "access", "faccessat", "readlink", "readlinkat"}
_WITH_FOLDER = {
    "openat",
    "newfstatat",
    "faccessat",
    "readlinkat",
    "mkdirat",
    "unlinkat",
    "renameat",
}


class View:
    """The part of the file system whose existence a process may know of."""

    def __init__(self, shown: Iterable[str], hidden: Iterable[str]) -> None:
        self._shown = dict.fromkeys(hidden, False) | dict.fromkeys(shown, True)

    def show(self, path: str) -> None:
        self._shown[path] = True

    def holds(self, path: str) -> bool:
        while path and path not in self._shown:
            path = path.rpartition("/")[0]
        return self._shown.get(path, False)

    def passes_through(self, path: str) -> bool:
        beneath = path.rstrip("/") + "/"
        return self.holds(path) or any(
            shown and root.startswith(beneath) for root, shown in self._shown.items()
        )


class Gate:
    def __init__(self, pid: int, view: View, scratch_folder: Path, scratch: Scratch) -> None:
        self._pid = pid
        self._view = view
        self._in_scratch = f"{scratch_folder}/"
        self._scratch = scratch
        self._memory = os.open(f"/proc/{pid}/mem", os.O_RDONLY)

    def decide(self, call: str, arguments: Sequence[int]) -> int:
        """The error number that the call fails with, or 0 if it may go on to the kernel."""
        try:
            if call in {"write", "pwrite64", "ftruncate"}:
                return 0 if self._admit_growth(call, arguments) else errno.EDQUOT
            return self._decide_on_paths(call, arguments)
        except (OSError, OverflowError):  # a descriptor or an address that is not valid
            return errno.EBADF

    def _admit_growth(self, call: str, arguments: Sequence[int]) -> bool:
        descriptor = ctypes.c_int(arguments[0]).value
        if call == "ftruncate":
            return self._scratch.admit_length(descriptor, arguments[1])
        offset = arguments[3] if call == "pwrite64" else None
        return self._scratch.admit_write(descriptor, arguments[2], offset)

    def _decide_on_paths(self, call: str, arguments: Sequence[int]) -> int:
        if call not in _WITH_FOLDER:
            arguments = [_AT_FDCWD, arguments[0], *[_AT_FDCWD] * (call == "rename"), *arguments[1:]]
        folder, address, flags = arguments[:3]
        if call.startswith("readlink") and _OWN_DESCRIPTOR.fullmatch(self._text(address)):
            return 0  # the name of a file that it has opened, which onnxruntime checks
        if call in _LOOKUPS:
            # With no path, the call is about a descriptor that the process already holds.
            is_known = not (address and self._text(address)) or self._view.passes_through(
                self._path(folder, address)
            )
            return 0 if is_known else errno.ENOENT
        path = self._path(folder, address)
        is_open = call in {"open", "openat"}
        if call.startswith("rename") and not self._view.holds(self._path(*arguments[2:4])):
            return errno.EACCES
        if not self._view.holds(path):
            return errno.EACCES
        may_create = call.startswith("mkdir") or (is_open and flags & os.O_CREAT)
        creates = (may_create and not os.path.lexists(path)) or (
            is_open and flags & os.O_TMPFILE == os.O_TMPFILE
        )
        if creates and f"{path}/".startswith(self._in_scratch) and not self._scratch.admit_file():
            return errno.EDQUOT
        return 0

    def _text(self, address: int) -> str:
        return os.fsdecode(os.pread(self._memory, _PATH_MAX, address).partition(b"\0")[0])

    def _path(self, folder: int, address: int) -> str:
        """The absolute path that is meant, or "?" if the way there leaves the view."""
        path = self._text(address)
        if not path.startswith("/"):
            descriptor = ctypes.c_int(folder).value
            link = "cwd" if descriptor == _AT_FDCWD else f"fd/{descriptor}"
            path = f"{Path(f'/proc/{self._pid}/{link}').readlink()}/{path}"
        parts = [part for part in path.split("/") if part not in {"", "."}]
        if ".." not in parts:
            return "/" + "/".join(parts)
        for step in accumulate(
            parts, lambda way, part: os.path.realpath(f"{way}/{part}"), initial="/"
        ):
            if not self._view.passes_through(step):
                return "?"
        return step
