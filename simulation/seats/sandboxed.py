"""The referee's end of the wire: runs a controller in the sandbox, and trusts nothing from it."""

from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise
from os import read, write
from time import clock_gettime_ns, monotonic
from typing import Any, NoReturn

import numpy as np

from simulation.entry.members import MAX_CLASS_NAME, MAX_PATH_BYTES
from simulation.entry.model import Entry
from simulation.errors import PlatformFault
from simulation.names import megabytes
from simulation.sandbox.cores import team
from simulation.sandbox.launcher import Cell
from simulation.sandbox.linux import cpu_clock, is_ending
from simulation.sandbox.order import Order
from simulation.seats import wire
from simulation.seats.base import (
    Briefing,
    Contact,
    ControllerFailure,
    RelayedSeat,
    SeatReport,
    Undecided,
    Verdict,
)
from simulation.seats.codec import action_size, observation_size
from simulation.seats.confined import (
    ConfinedSeat,
    death,
    our_faults,
    protocol_error,
    scratch_advice,
)
from simulation.seats.diagnosis import Diagnosis, without_paths
from simulation.seats.libraries import wanted_by
from simulation.seats.limits import Limits
from simulation.seats.output import printable, with_traceback
from simulation.seats.stamps import cleaned, ending_with
from simulation.seats.wire import ACT, ASKED, WATCHING

_REHEARSALS = 8
_REPLY_BYTES = 256


class SandboxedSeat(ConfinedSeat, RelayedSeat):
    def __init__(self, entry: Entry, limits: Limits = Limits()) -> None:  # noqa: B008
        self._entry = entry
        super().__init__(limits)
        self._traceback = ""
        self._class_choices: tuple[str, ...] = ()
        self._relayed_tick: int | None = None  # which the relay has asked for, and left to us

    def open(self, briefing: Briefing) -> dict[str, Any]:
        with our_faults():
            self._start(briefing)
            self._entry.write_to(self._cell.entry_folder)
        entry = self._entry
        order = {"main": entry.main, "modules": entry.modules, "class_name": entry.class_name}
        self._prepare(wire.LOAD, order)
        declared = self._message(None)
        if _are_choices(declared):
            self._class_choices = tuple(declared)
            raise Undecided(declared, entry.class_name)
        is_expected = isinstance(declared, dict) and declared.keys() <= set(briefing.declarations)
        if not is_expected or not wire.is_plain(declared):
            raise protocol_error(None)
        return declared

    def _start(self, briefing: Briefing) -> None:
        limits, action_bytes = self._limits, action_size(briefing.controls)
        libraries = wanted_by(self._entry.files)
        self._join_team(libraries)
        self._cell = cell = Cell(
            Order(
                mailbox_bytes=wire.mailbox_size(action_bytes, observation_size(briefing.sensors)),
                memory_bytes=limits.memory_bytes,
                scratch_bytes=limits.scratch_bytes,
                scratch_files=limits.scratch_files,
                output_bytes=limits.output_bytes,
            ),
            libraries,
        )
        self._move_in(cell)
        team.join(self, cell.pid, cell.keeper_pid)
        self._requests, self._replies = cell.requests, cell.replies
        self._tripwire, self._trip_at = cell.tripwire(0)
        self._clock = cpu_clock(cell.pid)
        areas = wire.tick_areas(cell.mailbox, action_bytes)
        self._flags, self._observation, self._action = map(self._cleanup.enter_context, areas)
        self._addresses = list(map(_address_of, (*areas, self._tripwire)))
        try:
            self._prepare(wire.BRIEF, asdict(briefing))
            self._open_bank(briefing, self._measure_hand_over())
        except ControllerFailure as failure:  # no byte of the entry is there yet
            raise PlatformFault(f"The sandbox failed while it was empty. {failure}") from failure

    def _measure_hand_over(self) -> int:
        """The CPU time of a tick with no controller in it."""
        readings = []
        for request in ACT[:_REHEARSALS]:
            self._flags[ASKED] = True
            write(self._requests, request)
            self._wait(request, b"", None, monotonic())
            readings.append(clock_gettime_ns(self._clock))
        return min(after - before for before, after in pairwise(readings))

    def reset(self, info: dict[str, Any]) -> None:
        self._prepare(wire.RESET, info)
        if episode := info.get("episode"):
            with our_faults():
                spent_ns = clock_gettime_ns(self._clock) - self._began_ns
            self._patience.charge_reset(episode, spent_ns / 1e9)

    def _prepare(self, request: bytes, message: Any) -> None:
        """A request that is paid from the start-up allowance."""
        with our_faults():
            wire.post(self._cell.mailbox, message)
            self._began_ns = clock_gettime_ns(self._clock)
            write(self._requests, request)
            self._wait(request, b"", None, monotonic())
            self._check_output(None)
            self._patience.check(None, 0.0, 0.0)
            self._bank.resume(clock_gettime_ns(self._clock))

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        request = ACT[tick & 127]
        asked_at = monotonic()
        try:
            if tick != self._relayed_tick:
                if self._tripwire[self._trip_at]:
                    self._stamp_output()
                self._observation[:] = observation
                self._flags[ASKED] = True
            self._asked_tick = tick
            write(self._requests, request)
            reply = read(self._replies, _REPLY_BYTES)
            if reply != request:
                self._wait(request, reply, tick, asked_at)
                self._review(tick)
            cpu_ns = clock_gettime_ns(self._clock)
        except OSError:
            with our_faults(tick):
                raise
        self._readings.append(cpu_ns)
        if cpu_ns > self._bank.due_ns:
            self._bank.settle(tick)
        # Any bytes are safe here: the match loop clamps numbers and reads NaN as left out.
        action[:] = self._action

    def contact(self) -> Contact | None:
        if not self._started or self._tripwire[self._trip_at]:
            return None
        flags, observation, action, page = self._addresses
        tripwire, due_ns = page + self._trip_at, self._bank.due_ns
        return Contact(flags, observation, action, tripwire, self._requests, self._clock, due_ns)

    def catch_up(self, first_tick: int, readings: list[int], is_asked: bool) -> None:
        self._flags[WATCHING] = False
        self._readings += readings
        next_tick = first_tick + len(readings)
        self._asked_tick = next_tick if is_asked else next_tick - 1
        self._relayed_tick = next_tick if is_asked else None

    def _stamp_output(self) -> None:
        self._stamps.add(self._asked_tick, self._cell.output_size())
        self._tripwire, self._trip_at = self._cell.tripwire(self._stamps.size)

    def _review(self, tick: int) -> None:
        """The checks that are too slow for every tick, made once a nudge."""
        self._stamp_output()  # a printed NUL trips nothing
        self._check_output(tick)
        self._patience.check(tick, 0.0, 0.0)
        self._bank.settle(tick)
        team.review()

    def _wait(self, request: bytes, begun: bytes, tick: int | None, asked_at: float) -> None:
        """Read on until the request is answered, and look at the controller on every nudge."""
        self._patience.begin_request()
        while received := self._cell.receive(begun, asked_at):
            begun = b""
            reply, seconds = received
            if reply == request:
                return
            self._check_output(tick)
            if reply == wire.FAILED:
                self._raise_diagnosis(tick)
            if reply:
                raise protocol_error(tick)
            self._look_in(tick, seconds)
        self._check_output(tick)
        raise death(self._cell.exit_code()).failure(tick)

    def _message(self, tick: int | None) -> Any:
        try:
            return wire.collect(self._cell.mailbox, wire.MAX_REPLY_BYTES)
        except (ValueError, RecursionError):
            raise protocol_error(tick) from None

    def _raise_diagnosis(self, tick: int | None) -> NoReturn:
        # A dying keeper fails the call that it was deciding, and the controller may report that.
        if is_ending(self._cell.keeper_pid):
            raise PlatformFault("The sandbox's keeper process died.")
        claims = _claimable_verdicts(self._limits)
        match self._message(tick):
            case [str(verdict), str(fault), str(advice), str(traceback)] if verdict in claims:
                self._traceback = printable(traceback)
                advice = claims[verdict] or printable(advice[:300])
                raise Diagnosis(Verdict(verdict), printable(fault[:800]), advice).failure(tick)
        raise protocol_error(tick)

    def close(self) -> SeatReport:
        report = super().close()
        if report.output:
            clean = partial(without_paths, folder=self._cell.entry_folder)
            printed = cleaned(report.printed, clean)
            report = replace(report, output=clean(report.output), printed=printed)
        return replace(
            report,
            output=with_traceback(report.output, self._traceback),
            printed=ending_with(report.printed, self._asked_tick, self._traceback),
            class_choices=self._class_choices,
        )


def _address_of(memory: Any) -> int:
    return np.frombuffer(memory, np.uint8).ctypes.data


def _are_choices(message: Any) -> bool:
    return (
        isinstance(message, list)
        and 0 < len(message) <= wire.MAX_CHOICES
        and all(isinstance(each, str) and each.isprintable() for each in message)
        and max(map(len, message)) <= MAX_PATH_BYTES + 1 + MAX_CLASS_NAME
    )


def _claimable_verdicts(limits: Limits) -> dict[str, str]:
    """What a controller's process may say of itself, with our advice. None earns a retry."""
    return {
        Verdict.CRASHED: "",
        Verdict.INVALID_ACTION: "",
        Verdict.OUT_OF_MEMORY: f"The limit is {megabytes(limits.memory_bytes)}",
        Verdict.PROCESS_LIMIT: "Controllers cannot start processes or threads",
        Verdict.NETWORK_BLOCKED: "There is no network. Put weights in the zip",
        Verdict.ACCESS_DENIED: (
            "Only your own files are readable, and only tempfile.gettempdir() is writable"
        ),
        Verdict.DISK_LIMIT: scratch_advice(limits),
    }
