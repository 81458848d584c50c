"""The client's end of a confined process tree."""

import os
import select
import socket
import time
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from fcntl import ioctl
from pathlib import Path
from termios import FIONREAD
from typing import Any

from simulation.errors import PlatformFault, SandboxUnavailable
from simulation.sandbox.launcher import Lodging
from simulation.sandbox.linux import cpu_clock, memfd_create, state_of, threads_of
from simulation.sandbox.tree import toolchains
from simulation.sandbox.tree.listeners import Listeners
from simulation.sandbox.tree.order import ENTRY_FOLDER, SCRATCH_FOLDER, TreeOrder
from simulation.seats.limits import Limits

_PAUSE_SECONDS = 20e-6
_LONGEST_RUN_NS = 10_000_000  # of CPU time
_LONGEST_WAIT_SECONDS = 1.0  # on a machine so busy that it gets no turn
_JVM_OPTIONS = (
    "-XX:MaxRAMPercentage=70 -XX:-UsePerfData "
    # The optimizing compiler shares the entry's core and bank, so it waits for really hot code.
    "-XX:Tier4InvocationThreshold=1000000 -XX:Tier4MinInvocationThreshold=200000 "
    "-XX:Tier4CompileThreshold=2000000 -XX:Tier4BackEdgeThreshold=5000000"
)


def order_for(
    command: Sequence[str],
    limits: Limits,
    private: Iterable[Path],
    environment: Mapping[str, str],
    **more: Any,
) -> TreeOrder:
    # Line by line, as on a terminal, so that a crash loses nothing that it has printed.
    start = 'exec stdbuf -oL "$@"' if toolchains.find("stdbuf") else 'exec "$@"'
    return TreeOrder(
        command=["/bin/sh", "-c", start, "sh", *command],
        environment={**_environment(limits), **environment},
        toolchains=toolchains.shown_paths(),
        hidden=toolchains.hidden_folders(private),
        memory_bytes=limits.memory_bytes,
        tasks=limits.tasks,
        scratch_bytes=limits.scratch_bytes,
        scratch_files=limits.scratch_files,
        output_bytes=limits.output_bytes,
        unattended_seconds=limits.start_seconds,
        **more,
    )


def _environment(limits: Limits) -> dict[str, str]:
    return {
        "PATH": os.pathsep.join([*toolchains.search_path(), ENTRY_FOLDER]),
        "HOME": SCRATCH_FOLDER,
        "TMPDIR": SCRATCH_FOLDER,
        "LANG": "C.UTF-8",
        "TZ": "UTC0",
        "PYTHONUNBUFFERED": "1",
        "PYTHONHASHSEED": "0",
        # A JVM would size its heap by the whole machine's memory.
        "JAVA_TOOL_OPTIONS": f"-XX:MaxRAM={limits.memory_bytes} {_JVM_OPTIONS}",
        # The first needs to trace the program, and the second objects to stdbuf.
        "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0",
    }


class Tree(Lodging):
    """A program that is already running."""

    def __init__(self, order: TreeOrder, image: bytes) -> None:
        self.ending: dict[str, Any] | None = None
        self._order, self._image = order, image
        super().__init__()
        del self._image
        if not order.product_bytes:  # it has been unpacked
            self._files.truncate(0)

    def _start(self) -> None:
        self._files = self._cleanup.enter_context(os.fdopen(memfd_create("image"), "w+b"))
        self._files.write(self._image)
        self._files.flush()
        try:
            note, descriptors = self._place(self._order, self._files.fileno())
        except SandboxUnavailable as error:  # only this profile is, so other matches may go on
            raise PlatformFault(str(error)) from error
        self.output, self._pipe, seat = descriptors
        self._in_pipe = array("i", [0])
        self.socket = self._cleanup.enter_context(socket.socket(fileno=os.dup(seat)))
        self.notes = self._keeper.fileno()  # readable when `read_note` has something to read
        self._enter(note)
        self.listeners = self._cleanup.enter_context(closing(Listeners()))

    def printed_bytes(self) -> int:
        """All so far, with those that the keeper has yet to move from the pipe to `output`."""
        while True:
            ioctl(self._pipe, FIONREAD, self._in_pipe)
            waiting, moved = self._in_pipe[0], self.output_size()
            if not waiting:
                return moved
            ioctl(self._pipe, FIONREAD, self._in_pipe)
            if self.output_size() == moved:  # so none is counted twice
                return moved + self._in_pipe[0]

    def has_note(self, seconds: float) -> bool:
        events = select.poll()
        events.register(self.notes, select.POLLIN)
        return bool(events.poll(1000 * seconds))

    def read_note(self) -> None:
        self._enter(self._next_note())

    def await_ending(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (
            self.ending is None
            and (left := deadline - time.monotonic()) > 0
            and self.has_note(left)
        ):
            self.read_note()

    def _enter(self, note: dict[str, Any]) -> None:
        self.pids: list[int] = note["pids"]
        self.was_full: bool = note["was_full"]  # it has had all the processes that it may
        self.ending = note.get("ending")
        self._departed_ns: int = note["departed_ns"]
        self._clocks = [cpu_clock(pid) for pid in self.pids]
        if self.ending and "problem" in self.ending:
            raise PlatformFault(f"The sandbox failed: {self.ending['problem']}")

    def attend(self) -> None:
        """Tell the keeper that the tree's time is being accounted for."""
        self._keeper.send(b"+")

    def cpu_ns(self) -> int:
        """Of all its threads and processes, living or not."""
        while True:
            try:
                return sum(map(time.clock_gettime_ns, self._clocks), self._departed_ns)
            except OSError:  # one has ended, and a note of that is on its way
                self.read_note()

    def threads(self) -> list[int]:
        return [thread for pid in self.pids for thread in threads_of(pid)]

    def is_asleep(self) -> bool:
        """No thread runs, or queues for a core, a disk or the keeper."""
        for task in self.threads():
            with suppress(OSError):
                if state_of(task) in b"RDt":
                    return False
        return True

    def let_run(self, is_busy: Callable[[], bool]) -> None:
        """Leave it the core for as long as it is busy, within bounds."""
        until_ns = self.cpu_ns() + _LONGEST_RUN_NS
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        while is_busy() and self.cpu_ns() < until_ns and time.monotonic() < deadline:
            time.sleep(_PAUSE_SECONDS)

    def product(self) -> bytes:
        """The image of the folder that a build has left."""
        self._files.seek(0)
        return self._files.read()
