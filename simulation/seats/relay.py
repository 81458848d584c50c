"""The quick way to a tick's actions, where every seat is a sandboxed Python controller.

The relay asks them all at once and yields the core, which comes back when each has had a turn. That
takes half as long as sleeping and being woken. It judges nothing: a tick that is not plain sailing
is left to the seats' own `act`. `wire` describes both ways.
"""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
from numba import types
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.pinning import Pin, pointer_to, signature_for
from simulation.records import Records
from simulation.seats.base import Contact, RelayedSeat
from simulation.seats.wire import ASKED, WATCH, WATCHING

COLD_TICKS = 16  # a new process is slow, which would pass for a busy core
STINT_TICKS = 250  # then comes one by the pipes, on which the seats look their controllers over
_MOST_YIELDS = 3  # one is enough, unless the scheduler has shuffled the turns
_ROUND_NS, _TURN_NS = 300_000, 50_000  # for a tick, and each seat; less than a time slice in all
# A yield can give a stranger a whole time slice, or come back unanswered. The relay then rests for
# so long that such tries cost a few percent at most.
_REST_PER_TIME_LOST, _SHORTEST_REST_NS = 32, 1_000_000
_CLOCK_MONOTONIC = 1

# `sensed` and `wanted` are the addresses of the match's own observation and action.
_LANE = np.dtype([(name, "i8") for name in ("is_active", "sensed", "wanted", *Contact._fields)])
_STINT = np.dtype(
    [
        ("most_ticks", "i8"),  # 0 while the relay is stopped
        ("ticks", "i8"),
        ("asked_ns", "i8"),  # when, if the seats have been asked for a tick that is not finished
    ]
)


def _from_libc(name: str, result: Any, *arguments: Any) -> Any:
    return types.ExternalFunction(name, result(*arguments))


_clock_gettime = _from_libc("clock_gettime", types.intc, types.intc, types.intp)
_memmove = _from_libc("memmove", types.intp, types.intp, types.intp, types.intp)
_sched_yield = _from_libc("sched_yield", types.intc)
_write = _from_libc("write", types.intp, types.intc, types.intp, types.intp)


class _Track(NamedTuple):
    stint: Records
    lanes: Records
    active: NDArray[np.bool_]
    readings: NDArray[np.int64]  # of CPU clocks, by seat and tick
    timespec: NDArray[np.int64]
    watch: NDArray[np.uint8]
    observation_bytes: int
    action_bytes: int


@kernel
def _read_ns(track: _Track, clock: int) -> int:
    """Negative for the clock of a process that has gone."""
    has_failed = _clock_gettime(clock, track.timespec.ctypes.data)
    return -1 if has_failed else track.timespec[0] * 1_000_000_000 + track.timespec[1]


@kernel
def _ask_all(track: _Track) -> bool:
    for seat in range(len(track.lanes)):
        lane = track.lanes[seat]
        has_printed = lane.is_active and pointer_to(lane.tripwire, np.uint8)[0]
        if has_printed or lane.is_active != track.active[seat]:
            return False
    track.stint[0].asked_ns = _read_ns(track, _CLOCK_MONOTONIC)
    for seat in range(len(track.lanes)):
        lane = track.lanes[seat]
        if lane.is_active:
            _memmove(lane.observation, lane.sensed, track.observation_bytes)
            flags = pointer_to(lane.flags, np.uint8)
            flags[ASKED] = 1
            if not flags[WATCHING]:
                flags[WATCHING] = 1
                _write(lane.requests, track.watch.ctypes.data, 1)  # or it will not answer
    return True


@kernel
def _await_all(track: _Track) -> bool:
    late_ns = track.stint[0].asked_ns + _ROUND_NS + _TURN_NS * len(track.lanes)
    for _ in range(_MOST_YIELDS):
        _sched_yield()
        if _read_ns(track, _CLOCK_MONOTONIC) > late_ns:
            break
        unanswered = 0
        for seat in range(len(track.lanes)):
            if track.lanes[seat].is_active:
                unanswered += pointer_to(track.lanes[seat].flags, np.uint8)[ASKED]
        if not unanswered:
            return True
    return False


@kernel
def _exchange(pinned: tuple[_Track]) -> bool:
    track = pinned[0]
    stint = track.stint[0]
    if stint.ticks == stint.most_ticks or not _ask_all(track) or not _await_all(track):
        return False
    for seat in range(len(track.lanes)):
        lane = track.lanes[seat]
        if lane.is_active:
            cpu_ns = track.readings[seat, stint.ticks] = _read_ns(track, lane.clock)
            if not 0 <= cpu_ns <= lane.due_ns:
                return False
            _memmove(lane.wanted, lane.action, track.action_bytes)
    stint.ticks += 1
    stint.asked_ns = 0
    return True


class Relay:
    """`exchange()` fills `wanted` and gives True, or else gives False. The caller must then `stop`
    the relay, as before any other use of a seat, and may `resume` it between two ticks."""

    def __init__(
        self,
        seats: Sequence[RelayedSeat],
        active: NDArray[np.bool_],
        observations: NDArray[Any],
        wanted: NDArray[np.float64],
    ) -> None:
        self._seats = seats
        self._rows = [
            (sensed.ctypes.data, action.ctypes.data)
            for sensed, action in zip(observations, wanted, strict=True)
        ]
        self._track = track = _Track(
            stint=np.zeros(1, _STINT),
            lanes=np.zeros(len(seats), _LANE),
            active=active,
            readings=np.zeros((len(seats), STINT_TICKS), np.int64),
            timespec=np.zeros(2, np.int64),
            watch=np.array(list(WATCH), np.uint8),
            observation_bytes=observations[0].nbytes,
            action_bytes=wanted[0].nbytes,
        )
        self._pin = Pin(track)
        compiled = cast(Any, _exchange).compile(signature_for(track))
        self.exchange = partial(compiled, self._pin.address)
        self._running: list[int] = []  # the seats
        self._first_tick = self._missed_ns = self._rests_until_ns = 0

    def stop(self) -> None:
        if self._running:
            _, ticks, self._missed_ns = self._track.stint.item(0)
            self._track.stint[0] = 0
            for index in self._running:
                readings = self._track.readings[index, :ticks].tolist()
                self._seats[index].catch_up(self._first_tick, readings, bool(self._missed_ns))
            self._running = []

    def resume(self, tick: int) -> None:
        """From this tick on, unless it is resting."""
        now_ns = time.monotonic_ns()
        if self._missed_ns:
            self._rest(now_ns, lost_ns=now_ns - self._missed_ns)
        if now_ns < self._rests_until_ns or tick < COLD_TICKS:
            return
        running = np.flatnonzero(self._track.active).tolist()
        contacts = [self._seats[index].contact() for index in running]
        if None in contacts:
            self._rest(now_ns, lost_ns=0)
            return
        self._track.lanes[:] = 0
        for index, contact in zip(running, cast(list[Contact], contacts), strict=True):
            self._track.lanes[index] = True, *self._rows[index], *contact
        self._track.stint[0] = STINT_TICKS if running else 0, 0, 0
        self._running, self._first_tick = running, tick

    def _rest(self, now_ns: int, lost_ns: int) -> None:
        self._rests_until_ns = now_ns + max(_REST_PER_TIME_LOST * lost_ns, _SHORTEST_REST_NS)
        self._missed_ns = 0
