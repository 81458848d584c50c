"""A stand-in for the SCR server: each car is driven by whichever client identifies on its port."""

import logging
import select
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any, Self

from simulation.circuit.scr.dialect import MAX_DATAGRAM_BYTES, ScrDialect
from simulation.circuit.scr.line import UNANSWERED, UNSENT, Line, load_kernel
from simulation.circuit.state import TICK_S
from simulation.errors import BadInput
from simulation.names import counted
from simulation.seats.base import Briefing, MatchStopped, SeatReport
from simulation.seats.dialect import Reply

logger = logging.getLogger(__name__)

REPLY_TIMEOUT_S = 0.01  # in real time, as the SCR server has it
LAST_WORD_TIMEOUT_S = 0.2
LOOK_UP_EVERY_S = 0.2  # from a wait, to see whether the server is to stop
# A timeout costs two more system calls a tick, but Windows needs one to notice Ctrl-C.
WAITING_TIMEOUT_S = LOOK_UP_EVERY_S if sys.platform == "win32" else None


class ScrServer:
    def __init__(self, host: str, port: int, cars: int, *, paced: bool, waits: bool) -> None:
        """`paced` is no faster than real time. Unless it `waits`, a late reply is passed over."""
        self.is_stopping = False
        self.paced = paced
        self.waits = waits
        self.will_restart = False
        self.has_lines = waits and sys.platform == "linux"
        if self.has_lines:
            load_kernel()  # now, so that no client waits for it
        self._first_tick_at = 0.0
        with ExitStack() as self._sockets:
            self.seats = [
                ScrSeat(self, self._sockets.enter_context(_bound(host, port + slot)))
                for slot in range(cars)
            ]
            self._sockets = self._sockets.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._sockets:
            self._dismiss_all()

    def _dismiss_all(self) -> None:
        for seat in self.seats:
            seat.dismiss(ScrDialect.farewell)

    def stop(self) -> None:
        """End the race after this tick. Safe to call from a signal handler."""
        self.is_stopping = True
        for seat in self.seats:
            with suppress(OSError):
                seat.socket.sendto(b"", seat.socket.getsockname())  # ends a wait for its client

    def races(self) -> Iterator[list["ScrSeat"]]:
        """The seats, each time that all have a client, until a race ends without a restart."""
        while self._gather():
            self.will_restart = False
            yield self.seats
            if not self.will_restart:
                break
        self._dismiss_all()

    def pace(self, tick: int) -> None:
        """Time lost to a slow client is not made up by rushing."""
        now = time.monotonic()
        if tick == 0 or now > self._first_tick_at + (tick + 1) * TICK_S:
            self._first_tick_at = now - tick * TICK_S
        time.sleep(max(self._first_tick_at + tick * TICK_S - now, 0))

    def _gather(self) -> bool:
        by_socket = {seat.socket: seat for seat in self.seats}
        while not self.is_stopping:
            is_complete = all(seat.client for seat in self.seats)
            ready, _, _ = select.select(by_socket, [], [], 0 if is_complete else LOOK_UP_EVERY_S)
            # Every seat hears, so that no repeated greeting is left to be taken for an action.
            heard = [by_socket[each].hear_greeting() for each in ready]
            if is_complete and not any(heard):
                return True
        return False


class ScrSeat:
    def __init__(self, server: ScrServer, bound: socket.socket) -> None:
        self.socket = bound
        self.port: int = bound.getsockname()[1]
        self.client: Any = None  # the address that identified
        self._server = server
        self._declared: dict[str, Any] = {}
        self._briefing: Briefing | None = None
        self._observation: memoryview | None = None
        self._late_ticks = 0
        self._has_warned = False
        self._line: Line | None = None
        bound.settimeout(WAITING_TIMEOUT_S if server.waits else REPLY_TIMEOUT_S)

    def hear_greeting(self) -> bool:
        """Take a datagram before the race. False if it is to stay as the client's first action."""
        with suppress(TimeoutError, ConnectionError):
            datagram, sender = self.socket.recvfrom(MAX_DATAGRAM_BYTES, socket.MSG_PEEK)
            declared = ScrDialect.read_greeting(datagram)
            if declared is None and all(seat.client for seat in self._server.seats):
                return False
            self.socket.recv(MAX_DATAGRAM_BYTES)
            if declared is not None:
                self._welcome(sender, declared)
        return True

    def _welcome(self, client: Any, declared: dict[str, Any]) -> None:
        self._declared = declared
        if client != self.client:
            self.client = client
            self.socket.sendto(ScrDialect.welcome, client)

    def dismiss(self, message: bytes) -> None:
        if self.client:
            with suppress(OSError):
                self.socket.sendto(message, self.client)
        self.client = None

    def open(self, briefing: Briefing) -> dict[str, Any]:
        if not self._briefing or briefing.sensors != self._briefing.sensors:
            self._dialect = ScrDialect(briefing)
        self._briefing = briefing
        self._is_timed = not briefing.has_time_bank  # under the lag rule
        return self._declared

    def reset(self, info: dict[str, Any]) -> None:
        self._observation, self._late_ticks = None, 0
        if self._server.has_lines:
            self._line = Line(self.socket, self.client, self._dialect)

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        server, dialect = self._server, self._dialect
        if server.paced:
            server.pace(tick)
        self._observation = observation
        asked_at = time.perf_counter() if self._is_timed else 0.0
        dialect.sensors[:] = observation
        reply = self._line.exchange() if self._line else UNSENT
        if not reply and not server.is_stopping:
            action[:] = dialect.action
        else:
            self._finish_tick(reply, tick, action)
        if self._is_timed:
            self._waited_s = time.perf_counter() - asked_at

    def _finish_tick(self, so_far: int, tick: int, action: memoryview) -> None:
        server, dialect = self._server, self._dialect
        if so_far == UNSENT:
            self.socket.sendto(dialect.write(dialect.sensors), self.client)
        while not server.is_stopping:
            try:
                if self._line and so_far not in (UNSENT, UNANSWERED):
                    length, sender = self._line.last_received()
                else:
                    length, sender = self.socket.recvfrom_into(dialect.inbox)
            # The last is from Windows, for a client that has gone.
            except (TimeoutError, BlockingIOError, ConnectionError):
                if server.waits:
                    continue
                self._late_ticks += 1
                if tick == 0:
                    dialect.read(0, action)
            else:
                if server.is_stopping:
                    break
                if reply := dialect.read(length, action):
                    self._attend(Reply(reply), length, sender, tick)
            return
        raise MatchStopped

    def last_act_seconds(self) -> float:
        """A client's CPU time cannot be seen from here, so the wait for it stands in."""
        return self._waited_s

    def _attend(self, reply: Reply, length: int, sender: Any, tick: int) -> None:
        datagram = bytes(self._dialect.inbox[:length])
        if reply is Reply.RESTART:
            self._restart()
            raise MatchStopped
        declared = ScrDialect.read_greeting(datagram)
        if declared is not None and sender != self.client and len(self._server.seats) == 1:
            # Its predecessor was killed, and would otherwise be waited for to the end of time.
            self._restart()
            self._welcome(sender, declared)
            raise MatchStopped
        if not self._has_warned:
            self._has_warned = True
            logger.warning(
                "Port %d got a malformed action at tick %d: %r. What cannot be read takes its "
                "default. This is not reported again.",
                *(self.port, tick, datagram[:200]),
            )

    def _restart(self) -> None:
        self._server.will_restart = True
        for seat in self._server.seats:
            seat.dismiss(ScrDialect.restart if seat is self else ScrDialect.farewell)

    def close(self) -> SeatReport:
        if self.client and self._observation and self._dialect.has_last_word(self._observation):
            self.socket.sendto(self._dialect.write(self._observation), self.client)
            select.select([self.socket], [], [], LAST_WORD_TIMEOUT_S)
        if not self._late_ticks:
            return SeatReport()
        return SeatReport(warnings=(f"no reply in time on {counted(self._late_ticks, 'tick')}",))


def _bound(host: str, port: int) -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.bind((host, port))
    except (OSError, OverflowError, UnicodeError) as error:
        udp.close()
        cause = getattr(error, "strerror", None) or str(error).removesuffix(".")
        raise BadInput(f"Cannot listen on UDP port {port} of {host}: {cause}.") from error
    return udp
