"""The threads of a tree that wait for datagrams. While one of them runs, it may send more."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simulation.sandbox.linux import machine
from simulation.sandbox.syscalls import NUMBERS

_WAYS_TO_WAIT = "recvfrom recvmsg recvmmsg read poll ppoll select pselect6 epoll_wait epoll_pwait"
_MOST = 4  # each costs a system call in every tick
_HEAD_BYTES = 32  # of a thread's stat file: its id, its name and its state
_BUSY = re.compile(rb"\) [RDt]")  # running, or queueing for a core, a disk or the keeper


class Listeners:
    def __init__(self) -> None:
        self._files: list[int] = []

    def find_among(self, threads: Iterable[int]) -> None:
        numbers = {str(NUMBERS[machine()].get(call)) for call in _WAYS_TO_WAIT.split()}
        found: list[int] = []
        for thread in threads:
            folder = Path(f"/proc/{thread}/task/{thread}")
            with suppress(OSError):
                if len(found) < _MOST and (folder / "syscall").read_text().split()[0] in numbers:
                    found.append(os.open(folder / "stat", os.O_RDONLY))
        if found:
            self.close()
            self._files = found

    def are_busy(self) -> bool:
        try:
            for file in self._files:
                if _BUSY.search(os.pread(file, _HEAD_BYTES, 0)):
                    return True
        except ProcessLookupError:
            self.close()
        return False

    def close(self) -> None:
        while self._files:
            os.close(self._files.pop())
