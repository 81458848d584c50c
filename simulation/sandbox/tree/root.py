"""The file system of a tree: a new root in memory, which vanishes with its last process."""

import os
import struct
from pathlib import Path
from typing import IO

from simulation.sandbox.linux import syscall
from simulation.sandbox.tree import image
from simulation.sandbox.tree.order import ENTRY_FOLDER, SCRATCH_FOLDER, TreeOrder
from simulation.sandbox.tree.policy import DEVICES

USER_ID = 1000

_NO_SUID, _NO_DEVICES, _NO_EXECUTION, _BIND, _RECURSIVE, _PRIVATE = 2, 4, 8, 2**12, 2**14, 2**18
_READ_ONLY, _AT_FDCWD, _AT_RECURSIVE, _DETACH = 1, -100, 0x8000, 2
_OWN_PROCESSES = "subset=pid,hidepid=ptraceable"
_SITE = Path("/dev")  # any folder would do; it is covered only in the tree's own namespace
_IN_ETC = {
    "hosts": "127.0.0.1 localhost\n",
    "nsswitch.conf": "hosts: files\npasswd: files\ngroup: files\n",
    "passwd": f"entry:x:{USER_ID}:{USER_ID}::{SCRATCH_FOLDER}:/bin/sh\n",
    "group": f"entry:x:{USER_ID}:\n",
}
_LINKS = {
    "dev/fd": "/proc/self/fd",
    "dev/stdin": "/proc/self/fd/0",
    "dev/stdout": "/proc/self/fd/1",
    "dev/stderr": "/proc/self/fd/2",
    "dev/shm": SCRATCH_FOLDER,
}


def take_hold(order: TreeOrder) -> dict[str, int]:
    """Open what the tree will see of the host, while we are still the user who can reach it."""
    _mount("", Path("/"), "", _RECURSIVE | _PRIVATE)
    for folder in map(Path, order.hidden):
        if folder.is_dir():
            _mount_memory(folder, f"mode=555,uid={USER_ID},gid={USER_ID}")
    paths = [*order.toolchains, *(f"/dev/{name}" for name in DEVICES)]
    return {path: os.open(path, os.O_PATH) for path in paths}


def enter(order: TreeOrder, held: dict[str, int], files: IO[bytes]) -> None:
    """Make the root and move into it. The entry's files arrive once the host's have gone."""
    _mount_memory(_SITE, "mode=755")
    os.chdir(_SITE)
    scratch = f"size={order.scratch_bytes},nr_inodes={order.scratch_files + 1}"
    _mount_memory(_made(SCRATCH_FOLDER), scratch)
    product = f"size={order.product_bytes},nr_inodes={order.product_files}"  # 0 sets no bound
    _mount_memory(_made(ENTRY_FOLDER), product)
    _mount("proc", _made("/proc"), "proc", _NO_SUID | _NO_DEVICES | _NO_EXECUTION, _OWN_PROCESSES)
    for path, descriptor in held.items():
        _show(Path(f"/proc/self/fd/{descriptor}"), path)
    for name, text in _IN_ETC.items():
        (_made("/etc") / name).write_text(text)
    for path, target in _LINKS.items():
        Path(path).symlink_to(target)
    syscall("pivot_root", b".", b".")
    syscall("umount2", b".", _DETACH)
    os.chdir(ENTRY_FOLDER)
    image.unpack(files, Path(ENTRY_FOLDER))

    _set_read_only("/", True, _AT_RECURSIVE)
    _set_read_only(SCRATCH_FOLDER, False)
    _set_read_only(ENTRY_FOLDER, not order.product_bytes)


def _show(source: Path, path: str) -> None:
    place = _made(path) if source.is_dir() else _made(str(Path(path).parent)) / Path(path).name
    if not place.exists():
        place.touch()
    _mount(str(source), place, "", _BIND | _RECURSIVE)


def _made(folder: str) -> Path:
    path = Path(f".{folder}")
    path.mkdir(parents=True, exist_ok=True)
    return path


def _mount_memory(place: Path, options: str) -> None:
    _mount("tmpfs", place, "tmpfs", _NO_SUID | _NO_DEVICES, options)


def _mount(source: str, place: Path, kind: str, flags: int, options: str = "") -> None:
    syscall("mount", source.encode(), bytes(place), kind.encode(), flags, options.encode())


def _set_read_only(path: str, is_read_only: bool, flags: int = 0) -> None:
    change = struct.pack("4Q", _READ_ONLY * is_read_only, _READ_ONLY * (not is_read_only), 0, 0)
    syscall("mount_setattr", _AT_FDCWD, path.encode(), flags, change, len(change))
