"""The quick way to play ticks, where every seat is a sandboxed Python controller.

The relay asks them all at once and yields the core, which comes back when each has had a turn. That
takes half as long as sleeping and being woken. It judges nothing: a tick that is not plain sailing
is left to the seats' own `act`. `wire` describes both ways.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from simulation.actions import round_actions
from simulation.kernel import kernel, parallel_kernel
from simulation.pinning import Bound, Pin, call, pointer_to
from simulation.recording import Recording
from simulation.records import Records
from simulation.seats.base import Contact, RelayedSeat
from simulation.seats.libc import CLOCK_MONOTONIC, clock_ns, memmove, sched_yield, write
from simulation.seats.wire import ASKED, WATCH, WATCHING
from simulation.world import World

COLD_TICKS = 16  # a new process is slow, which would pass for a busy core
STINT_TICKS = 1000  # then comes one by the pipes, on which the seats look their controllers over
_MOST_YIELDS = 3  # one is enough, unless the scheduler has shuffled the turns
_ROUND_NS, _TURN_NS = 300_000, 50_000  # for a tick, and each seat; less than a time slice in all
# A yield can give a stranger a whole time slice, or come back unanswered. If that loses more than
# the relay has gained since the last time, it rests for so long that such tries cost a few percent.
_GAIN_NS = 4000  # for each action
_REST_PER_TIME_LOST, _SHORTEST_REST_NS = 32, 1_000_000

# `sensed` and `wanted` are the addresses of the match's own observation and action.
_LANE = np.dtype([(name, "i8") for name in ("is_active", "sensed", "wanted", *Contact._fields)])
_STINT = np.dtype(
    [
        ("most_ticks", "i8"),
        ("ticks", "i8"),
        ("asked_ns", "i8"),  # when, if the seats have been asked for a tick that is not finished
        ("is_over", "i8"),
    ]
)


class Rounding(NamedTuple):
    """What a match hands to `round_actions`."""

    wanted: NDArray[np.float64]
    controls: NDArray[np.float64]
    clamped_counts: NDArray[np.int64]


class _Run(NamedTuple):
    stint: Records
    lanes: Records
    active: NDArray[np.bool_]
    readings: NDArray[np.int64]  # of CPU clocks, by seat and tick
    timespec: NDArray[np.int64]
    watch: NDArray[np.uint8]
    rounding: Rounding
    actions: NDArray[np.int16]  # these two are the recording's
    frames: NDArray[np.int32]
    step: int  # the world's, as machine code, or 0
    state: int  # the address that `step` takes
    observation_bytes: int
    action_bytes: int


@kernel
def _ask_all(run: _Run) -> bool:
    for seat in range(len(run.lanes)):
        lane = run.lanes[seat]
        has_printed = lane.is_active and pointer_to(lane.tripwire, np.uint8)[0]
        if has_printed or lane.is_active != run.active[seat]:
            return False
    run.stint[0].asked_ns = clock_ns(CLOCK_MONOTONIC, run.timespec)
    for seat in range(len(run.lanes)):
        lane = run.lanes[seat]
        if lane.is_active:
            memmove(lane.observation, lane.sensed, run.observation_bytes)
            flags = pointer_to(lane.flags, np.uint8)
            flags[ASKED] = 1
            if not flags[WATCHING]:
                flags[WATCHING] = 1
                write(lane.requests, run.watch.ctypes.data, 1)  # or it will not answer
    return True


@kernel
def _await_all(run: _Run) -> bool:
    late_ns = run.stint[0].asked_ns + _ROUND_NS + _TURN_NS * len(run.lanes)
    for _ in range(_MOST_YIELDS):
        sched_yield()
        if clock_ns(CLOCK_MONOTONIC, run.timespec) > late_ns:
            break
        unanswered = 0
        for seat in range(len(run.lanes)):
            if run.lanes[seat].is_active:
                unanswered += pointer_to(run.lanes[seat].flags, np.uint8)[ASKED]
        if not unanswered:
            return True
    return False


@kernel
def _exchange(run: _Run) -> bool:
    stint = run.stint[0]
    if not (_ask_all(run) and _await_all(run)):
        return False
    for seat in range(len(run.lanes)):
        lane = run.lanes[seat]
        if lane.is_active:
            cpu_ns = run.readings[seat, stint.ticks] = clock_ns(lane.clock, run.timespec)
            if not 0 <= cpu_ns <= lane.due_ns:
                return False
            memmove(lane.wanted, lane.action, run.action_bytes)
    stint.ticks += 1
    stint.asked_ns = 0
    return True


@parallel_kernel
def _play(pinned: tuple[_Run], first_slot: int, end_slot: int) -> int:
    """Gives how many of the recording's slots it has filled."""
    run = pinned[0]
    stint = run.stint[0]
    for slot in range(first_slot, end_slot):
        if stint.is_over or stint.ticks == stint.most_ticks or not _exchange(run):
            stint.most_ticks = stint.ticks
            return slot - first_slot
        actions, rounding = run.actions[slot], run.rounding
        round_actions(rounding.wanted, rounding.controls, actions, rounding.clamped_counts)
        if not run.step:
            return 1
        stint.is_over = not call(run.step, run.state, actions, run.frames[slot])
    return end_slot - first_slot


def _compiled_step(world: World) -> tuple[int, int]:
    """Zeros if a tick needs Python: where `step` is more than a kernel, or can begin an episode."""
    has_episodes = isinstance(getattr(type(world), "episode", 0), property)
    return world.step.for_call() if isinstance(world.step, Bound) and not has_episodes else (0, 0)


class Relay:
    """It starts stopped. It must be stopped before any other use of a seat."""

    def __init__(
        self, seats: Sequence[RelayedSeat], world: World, recording: Recording, rounding: Rounding
    ) -> None:
        self._seats, self._recording = seats, recording
        self._rows = [
            (sensed.ctypes.data, action.ctypes.data)
            for sensed, action in zip(world.observations, rounding.wanted, strict=True)
        ]
        step, state = _compiled_step(world)
        self._run = run = _Run(
            stint=np.zeros(1, _STINT),
            lanes=np.zeros(len(seats), _LANE),
            active=world.active,
            readings=np.zeros((len(seats), STINT_TICKS), np.int64),
            timespec=np.zeros(2, np.int64),
            watch=np.array(list(WATCH), np.uint8),
            rounding=rounding,
            actions=recording.actions,
            frames=recording.frames,
            step=step,
            state=state,
            observation_bytes=world.observations[0].nbytes,
            action_bytes=rounding.wanted[0].nbytes,
        )
        self._play = Pin(run).bound(_play, 0, 0)
        self._is_over = run.stint["is_over"].data
        self._running: list[int] = []  # the seats
        self._first_tick = self._missed_ns = self._rests_until_ns = self._gained_ns = 0

    def play(self) -> bool:
        """Play and record at least a tick, or else stop and give False."""
        if not self._running:
            return False
        recording = self._recording
        if not (ticks := self._play(recording.filled, recording.batch_end)):
            self.stop()
        elif self._run.step:
            recording.count_in(ticks, is_over=bool(self._is_over[0]))
        else:
            recording.step()
        return ticks > 0

    def stop(self) -> None:
        if self._running:
            _, ticks, self._missed_ns, _ = self._run.stint.item(0)
            self._run.stint[0] = 0
            for index in self._running:
                readings = self._run.readings[index, :ticks].tolist()
                self._seats[index].catch_up(self._first_tick, readings, bool(self._missed_ns))
            self._gained_ns += _GAIN_NS * ticks * len(self._running)
            self._running = []

    def resume(self) -> None:
        """Between two ticks. It stays stopped while it rests."""
        now_ns, tick = time.monotonic_ns(), self._recording.ticks
        if self._missed_ns:
            self._rest(now_ns, lost_ns=now_ns - self._missed_ns - self._gained_ns)
        if now_ns < self._rests_until_ns or tick < COLD_TICKS:
            return
        running = np.flatnonzero(self._run.active).tolist()
        contacts = [self._seats[index].contact() for index in running]
        if None in contacts:
            self._rest(now_ns, lost_ns=0)
            return
        self._run.lanes[:] = 0
        for index, contact in zip(running, cast(list[Contact], contacts), strict=True):
            self._run.lanes[index] = True, *self._rows[index], *contact
        self._run.stint[0] = STINT_TICKS, 0, 0, False
        self._running, self._first_tick = running, tick

    def _rest(self, now_ns: int, lost_ns: int) -> None:
        self._rests_until_ns = now_ns + max(_REST_PER_TIME_LOST * lost_ns, _SHORTEST_REST_NS)
        self._missed_ns = self._gained_ns = 0
