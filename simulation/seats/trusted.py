"""Runs a controller in this process, with no limits: for one's own code, and for debuggers."""

import json
import sys
from bdb import BdbQuit
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any

from simulation.entry.model import Entry
from simulation.seats import libraries
from simulation.seats.base import Briefing, Printed, SeatReport, Undecided
from simulation.seats.codec import action_size, observation_size
from simulation.seats.diagnosis import diagnose
from simulation.seats.driver import Driver
from simulation.seats.limits import Limits
from simulation.seats.room import Room
from simulation.seats.stamps import BEFORE_START, Stamps, ending_with


class _Tee:
    """Standard error, with a copy of the text, up to as much as the sandbox would allow."""

    def __init__(self) -> None:
        self.tick = BEFORE_START
        self._stream = sys.stderr
        self._copy = bytearray()
        self._stamps = Stamps()
        self._copied_tick = BEFORE_START

    def write(self, text: str) -> int:
        count = self._stream.write(text)
        if len(self._copy) < Limits.output_bytes:
            if self.tick != self._copied_tick:
                self._stamps.add(self._copied_tick, len(self._copy))
                self._copied_tick = self.tick
            self._copy += text.encode(errors="backslashreplace")
        return count

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def printed(self) -> Printed:
        self._stamps.add(self._copied_tick, len(self._copy))
        return self._stamps.cut(
            lambda count, offset: bytes(self._copy[offset : offset + count]),
            Limits.stamped_output_bytes,
        )


class TrustedSeat:
    """Prints go straight to standard error, so the report's `output` is only a traceback."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._cleanup = ExitStack()
        self._traceback = ""
        self._output = _Tee()

    def open(self, briefing: Briefing) -> dict[str, Any]:
        libraries.load(libraries.wanted_by(self._entry.files))
        self._folder = self._entry.folder or self._unpack()
        self._is_timed = not briefing.has_time_bank  # reading the clock is a system call
        self._observation = memoryview(bytearray(observation_size(briefing.sensors)))
        self._action = memoryview(bytearray(action_size(briefing.controls)))
        self._driver = Driver(briefing, self._observation, self._action)
        self._room = Room(self._entry, self._folder, self._output)
        self._cleanup.callback(self._room.vacate)
        entry = self._entry
        return self._call(
            lambda: self._driver.load(self._folder, entry.main, entry.modules, entry.class_name),
            None,
        )

    def reset(self, info: dict[str, Any]) -> None:
        own_copy = json.loads(json.dumps(info))
        self._call(lambda: self._driver.reset(own_copy), None)

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        self._observation[:] = observation
        self._output.tick = tick
        began = thread_time() if self._is_timed else 0.0
        self._call(self._driver.tick, tick)
        self._act_seconds = thread_time() - began if self._is_timed else 0.0
        action[:] = self._action

    def last_act_seconds(self) -> float:
        return self._act_seconds

    def close(self) -> SeatReport:
        self._cleanup.close()
        printed = ending_with(self._output.printed(), self._output.tick, self._traceback)
        return SeatReport(output=self._traceback, printed=printed)

    def _unpack(self) -> Path:
        temporary = TemporaryDirectory(prefix="racecraft-", ignore_cleanup_errors=True)
        folder = Path(self._cleanup.enter_context(temporary)).resolve()
        self._entry.write_to(folder)
        return folder

    def _call(self, function: Callable[[], Any], tick: int | None) -> Any:
        try:
            with self._room:
                return function()
        except (KeyboardInterrupt, BdbQuit):
            raise  # the person at the keyboard, not the controller
        except Undecided:
            raise
        except BaseException as error:
            diagnosis = diagnose(error, self._folder, sandboxed=False)
            self._traceback = diagnosis.traceback
            raise diagnosis.failure(tick) from error
