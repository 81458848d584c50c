"""Caps the total size and the number of a process's scratch files."""

import os
import stat
from pathlib import Path


class Scratch:
    """The process asks before anything grows, and waits, so nothing changes while we count.

    The running totals never go down by themselves; files are counted anew only when the totals
    say that there is no room.
    """

    def __init__(self, folder: Path, pid: int, most_bytes: int, most_files: int) -> None:
        self._folder = folder
        self._process = Path(f"/proc/{pid}")
        self._most_bytes = most_bytes
        self._most_files = most_files
        self._bytes = 0
        self._files = 0

    def admit_file(self) -> bool:
        return self._admit(files=1)

    def admit_write(self, descriptor: int, count: int, offset: int | None = None) -> bool:
        fields = (self._process / f"fdinfo/{descriptor}").read_text().split()
        position, flags = int(fields[1]), int(fields[3], 8)
        file = (self._process / f"fd/{descriptor}").stat()
        if not stat.S_ISREG(file.st_mode):
            return True
        if flags & os.O_APPEND:
            return self._admit(size=count)
        return self._admit(size=(position if offset is None else offset) + count - file.st_size)

    def admit_length(self, descriptor: int, length: int) -> bool:
        return self._admit(size=length - (self._process / f"fd/{descriptor}").stat().st_size)

    def _admit(self, size: int = 0, files: int = 0) -> bool:
        size = max(size, 0)
        if not self._has_room(size, files):
            self._count()
            if not self._has_room(size, files):
                return False
        self._bytes += size
        self._files += files
        return True

    def _has_room(self, size: int, files: int) -> bool:
        return self._bytes + size <= self._most_bytes and self._files + files <= self._most_files

    def _count(self) -> None:
        found = [
            os.stat(name, dir_fd=parent)
            for _, folders, files, parent in os.fwalk(self._folder)
            for name in folders + files
        ]
        # A deleted file takes room for as long as it is open or mapped.
        held = (self._process / "fd").iterdir()
        found += [link.stat() for link in held if link.readlink().is_relative_to(self._folder)]
        sizes = {file.st_ino: file.st_size * stat.S_ISREG(file.st_mode) for file in found}
        self._bytes, self._files = sum(sizes.values()), len(sizes)
        for line in (self._process / "maps").read_bytes().split(b"\n"):
            if os.fsencode(self._folder) in line and int(line.split()[4]) not in sizes:
                self._bytes, self._files = self._most_bytes, self._most_files  # beyond measuring
