"""A tick's two datagrams in one compiled call, for Linux. A client leaves the processor's caches so
cold that Python's part in them would be a third of the server's time."""

import socket
import struct
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.scr.dialect import ScrDialect, Text, read_action, write_sensors
from simulation.circuit.state import CONTROLS, SENSORS
from simulation.kernel import kernel, parallel_kernel
from simulation.pinning import Pin
from simulation.records import Records
from simulation.seats.base import Briefing
from simulation.seats.libc import CLOCK_MONOTONIC, clock_ns, recvfrom, sendto

UNSENT, UNANSWERED = -1, -2
# Being woken from another core takes longer than all our work for a tick, so we watch for a quick
# client's reply instead of sleeping. That gains nothing from a slow one, or from one on our core.
WATCH_NS = 250_000
MAX_TICKS_UNWATCHED = 5000

_LONGEST_WAIT = struct.pack("ll", 0, 200_000)  # seconds and microseconds
_DONT_WAIT = 0x40
_ADDRESS = struct.Struct("!2sH4s8x")  # sockaddr_in
_FAMILY = socket.AF_INET.to_bytes(2, sys.byteorder)
_STATE = np.dtype([(name, "i8") for name in ("length", "unwatched_ticks", "watch_again_in")])


class _Ends(NamedTuple):
    text: Text
    state: Records
    client: NDArray[np.uint8]
    sender: NDArray[np.uint8]
    address_bytes: NDArray[np.int32]
    timespec: NDArray[np.int64]
    descriptor: int


@kernel
def _receive(ends: _Ends, flags: int) -> int:
    inbox, sender, size = ends.text.inbox, ends.sender.ctypes.data, ends.address_bytes.ctypes.data
    return recvfrom(ends.descriptor, inbox.ctypes.data, len(inbox), flags, sender, size)


@kernel
def _await_reply(ends: _Ends) -> int:
    state = ends.state[0]
    if state.watch_again_in:
        state.watch_again_in -= 1
        return _receive(ends, 0)
    until_ns = clock_ns(CLOCK_MONOTONIC, ends.timespec) + WATCH_NS
    length, has_helped = _receive(ends, _DONT_WAIT), False
    while length < 0 and clock_ns(CLOCK_MONOTONIC, ends.timespec) < until_ns:
        length = _receive(ends, _DONT_WAIT)
        has_helped = length >= 0 and clock_ns(CLOCK_MONOTONIC, ends.timespec) < until_ns
    pause = 0 if has_helped else min(8 * state.unwatched_ticks + 1, MAX_TICKS_UNWATCHED)
    state.unwatched_ticks = state.watch_again_in = pause
    return length


@parallel_kernel
def _exchange(pinned: tuple[_Ends]) -> int:
    ends = pinned[0]
    outbox, client, length = ends.text.outbox, ends.client, write_sensors(ends.text)
    if sendto(ends.descriptor, outbox.ctypes.data, length, 0, client.ctypes.data, len(client)) < 0:
        return UNSENT
    ends.state[0].length = length = _await_reply(ends)
    return read_action(ends.text, length) if length >= 0 else UNANSWERED


class Line:
    """`exchange()` sends the dialect's sensors and reads its action. It gives a `Reply`, or else
    tells what is left for the caller to do."""

    def __init__(self, udp: socket.socket, client: Any, dialect: ScrDialect) -> None:
        host, port = client
        # A signal that comes just before the wait does not end it, and its handler needs Python.
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, _LONGEST_WAIT)
        self._ends = _Ends(
            text=dialect.text,
            state=np.zeros(1, _STATE),
            client=np.array(list(_ADDRESS.pack(_FAMILY, port, socket.inet_aton(host))), np.uint8),
            sender=np.zeros(_ADDRESS.size, np.uint8),
            address_bytes=np.array([_ADDRESS.size], np.int32),
            timespec=np.zeros(2, np.int64),
            descriptor=udp.fileno(),
        )
        self.exchange = Pin(self._ends).bound(_exchange)

    def last_received(self) -> tuple[int, Any]:
        """As `recvfrom_into` gives it."""
        _, port, host = _ADDRESS.unpack(self._ends.sender.data)
        return int(self._ends.state["length"][0]), (socket.inet_ntoa(host), port)


def load_kernel() -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        Line(unused, ("127.0.0.1", 0), ScrDialect(Briefing(SENSORS, CONTROLS, (), seed=0)))
