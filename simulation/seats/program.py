"""The seat of an entry that is a program of its own. It talks in its discipline's datagrams."""

import select
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from simulation.entry.manifest import arguments, manifest_of
from simulation.entry.model import Entry
from simulation.errors import BadInput, PlatformFault
from simulation.sandbox.cores import team
from simulation.sandbox.nudges import chance, random_gap
from simulation.sandbox.tree import image
from simulation.sandbox.tree.cell import Tree, order_for
from simulation.seats.autopsy import explain, own_output, process_limit
from simulation.seats.base import Briefing, ControllerFailure, SeatReport, Verdict
from simulation.seats.building import BuildFailure, Shelf, build
from simulation.seats.confined import ConfinedSeat, our_faults
from simulation.seats.dialect import Dialect, Reply
from simulation.seats.limits import Limits
from simulation.seats.stamps import BEFORE_START, cleaned, ending_with

_MALFORMED = int(Reply.MALFORMED)
_REHEARSALS = 8
_MOST_DISCARDED = 1000  # in one tick; more than a socket holds, so only a flood reaches it
_CAREFUL_EVERY = 512  # ticks
_FAREWELL_SECONDS = 0.2


class ProgramSeat(ConfinedSeat):
    """`private` names folders to hide even if they lie among the toolchains."""

    def __init__(
        self,
        entry: Entry,
        dialect: Callable[[Briefing], Dialect],
        shelf: Shelf,
        limits: Limits = Limits(),  # noqa: B008
        private: Sequence[Path] = (),
    ) -> None:
        super().__init__(limits)
        self._entry = entry
        self._manifest = manifest_of(entry)
        self._make_dialect = dialect
        self._shelf = shelf
        self._private = private
        self._build_output = ""
        self._is_racing = False
        self._observation: memoryview | None = None  # the world updates it in place
        self._malformed: list[int] = []  # ticks
        self._extra_replies = 0
        self._careful_at = 0  # tick

    def open(self, briefing: Briefing) -> dict[str, Any]:
        try:
            self._dialect = dialect = self._make_dialect(briefing)
        except BadInput as refusal:
            raise ControllerFailure(Verdict.FAILED_TO_START, str(refusal)) from refusal
        self._inbox = dialect.inbox
        with our_faults():
            self._start(self._image(), dialect, briefing.seed)
            self._open_bank(briefing, _measure_hand_over())
            declared = self._await_greeting()
            self._socket.sendto(dialect.welcome, self._address)
            # From here on it pays for all that it computes, also while other seats start or act.
            self._bank.resume(self._tree.cpu_ns())
        self._is_racing = True
        return declared

    def _image(self) -> bytes:
        if self._manifest.build and (built := self._shelf.get()):
            return built
        files = image.of_sources(self._entry.files)
        if self._manifest.build:
            try:
                files = build(self._manifest.build, files, self._limits, self._private)
            except BuildFailure as failure:
                self._build_output = failure.output
                raise
            self._shelf.put(files)
        return files

    def _start(self, files: bytes, dialect: Dialect, seed: int) -> None:
        self._join_team()
        team.give_way()
        command = arguments(self._manifest.run)
        told = {dialect.port_variable: str(dialect.port), "RACECRAFT_SEED": str(seed)}
        order = order_for(command, self._limits, self._private, told, port=dialect.port)
        self._tree = tree = Tree(order, files)
        self._move_in(tree)
        team.join(self, *tree.pids)
        self._socket = tree.socket
        self._socket.setblocking(False)
        events = select.poll()
        events.register(self._socket, select.POLLIN)
        events.register(tree.notes, select.POLLIN)
        self._poll = events.poll
        self._is_speaking = tree.listeners.are_busy
        self._only_a_datagram = [(self._socket.fileno(), select.POLLIN)]
        self._schedule_look()

    def _await_greeting(self) -> dict[str, Any]:
        while True:
            try:
                self._wait(None)
            except ControllerFailure as failure:
                if failure.verdict not in {Verdict.NOT_RESPONDING, Verdict.NETWORK_BLOCKED}:
                    raise
                advice = f"it must greet the server at 127.0.0.1, UDP port {self._dialect.port}"
                raise ControllerFailure(
                    failure.verdict, f"{failure.explanation}; {advice}"
                ) from None
            length, self._address = self._socket.recvfrom_into(self._inbox)
            declared = self._dialect.read_greeting(bytes(self._inbox[:length]))
            if declared is not None:
                return declared

    def reset(self, info: dict[str, Any]) -> None:
        """A program is told nothing but its observations."""

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        dialect, self._observation = self._dialect, observation
        try:
            if monotonic() >= self._look_at:
                self._review(tick)
            if tick >= self._careful_at or self._is_speaking() or self._poll(0):
                self._clear_line(tick)
            if (size := self._tree.printed_bytes()) > self._stamps.size:
                self._stamps.add(self._asked_tick, size)
            self._asked_tick = tick
            self._socket.sendto(dialect.write(observation), self._address)
            self._patience.begin_request()
            while True:
                self._wait(tick)
                length = self._socket.recv_into(self._inbox)
                if dialect.read(length, action) != _MALFORMED:
                    break
                if not self._is_greeting(length):
                    self._malformed.append(tick)
                    break
        except OSError:
            with our_faults(tick):
                raise
        cpu_ns = self._tree.cpu_ns()
        self._readings.append(cpu_ns)
        if cpu_ns > self._bank.due_ns:
            self._bank.settle(tick)

    def _is_greeting(self, length: int) -> bool:
        return self._dialect.read_greeting(bytes(self._inbox[:length])) is not None

    def _schedule_look(self, share_of_gap: float = 1.0) -> None:
        self._gap = random_gap()
        self._look_at = monotonic() + share_of_gap * self._gap
        self._tree.attend()

    def _review(self, tick: int) -> None:
        """The checks that are too slow for every tick."""
        self._patience.begin_request()
        self._patience.check(tick, 0.0, 0.0)
        team.review()
        # As if looks had gone on in the meantime, or a short sleep would never meet one.
        self._schedule_look(chance.random())

    def _clear_line(self, tick: int) -> None:
        """Discard what it has sent unasked, which would otherwise pass for the next answer.

        On a shared core we may wake between a reply and its double, so the thread that talks to
        us must first be waiting again. Now and then, and always once it has sent a double, all its
        threads must.
        """
        tree = self._tree
        if tick >= self._careful_at:
            tree.let_run(lambda: not tree.is_asleep())
            if not self._extra_replies:
                tree.listeners.find_among(tree.threads())
            self._careful_at = tick + min(tick + 1, _CAREFUL_EVERY)
        else:
            tree.let_run(self._is_speaking)
        for _ in range(_MOST_DISCARDED):
            if not self._has_datagram(self._poll(0), tick):
                break
            self._extra_replies += not self._is_greeting(self._socket.recv_into(self._inbox))
        if self._extra_replies:
            self._careful_at = tick + 1

    def _wait(self, tick: int | None) -> None:
        """Until there is a datagram, looking at the program at random moments."""
        while True:
            milliseconds = 1000 * (self._look_at - monotonic())
            if milliseconds > 0:
                ready = self._poll(milliseconds)
                if ready == self._only_a_datagram:
                    return
            else:
                self._look(tick)
                ready = self._poll(0)
            if self._has_datagram(ready, tick):
                return

    def _look(self, tick: int | None) -> None:
        is_silent = not self._has_datagram(self._poll(0), tick)
        try:
            self._look_in(tick, self._gap * is_silent)
        except ControllerFailure:
            if self._tree.was_full:
                raise process_limit(self._limits).failure(tick) from None
            raise
        self._schedule_look()

    def _has_datagram(self, ready: list[tuple[int, int]], tick: int | None) -> bool:
        """It also takes in the keeper's notes, and fails if the program has had its last word."""
        tree = self._tree
        if tree.notes in dict(ready):
            while tree.has_note(0):
                tree.read_note()
            team.join(self, *tree.pids)
            ready = self._poll(0)
        if self._socket.fileno() in dict(ready):
            return True
        if tree.ending is not None:
            raise explain(tree, self._limits).failure(tick)
        return False

    def close(self) -> SeatReport:
        if self._is_racing:
            self._is_racing = False
            with suppress(OSError, PlatformFault):  # the result stands, whatever happens now
                self._bid_farewell()
        report = super().close()
        return replace(
            report,
            output=self._build_output or own_output(report.output),
            warnings=(*report.warnings, *self._warnings()),
            printed=ending_with(
                cleaned(report.printed, own_output), BEFORE_START, self._build_output
            ),
        )

    def _bid_farewell(self) -> None:
        """It gets a moment to print its last lines."""
        if self._observation and self._dialect.has_last_word(self._observation):
            self._socket.sendto(self._dialect.write(self._observation), self._address)
        self._socket.sendto(self._dialect.farewell, self._address)
        self._tree.await_ending(_FAREWELL_SECONDS)

    def _warnings(self) -> list[str]:
        warnings = []
        if self._malformed:
            warnings.append(
                f"Malformed replies: {len(self._malformed):,}, the first at tick "
                f"{self._malformed[0]}; defaults stood in for what could not be read"
            )
        if self._extra_replies:
            warnings.append(f"Extra replies: {self._extra_replies:,} ignored; send one a tick")
        return warnings


def _measure_hand_over() -> int:
    """The least CPU time that it takes anybody to receive a datagram and send one."""
    costs = []
    sender, receiver = socket.socketpair(type=socket.SOCK_DGRAM)
    with sender, receiver:
        for _ in range(_REHEARSALS):
            began_ns = time.thread_time_ns()
            sender.send(b"+")
            receiver.recv(1)
            costs.append(time.thread_time_ns() - began_ns)
    return min(costs)
