"""The controller's end of the wire. It runs inside the sandbox, so nothing here is a defence."""

import io
import mmap
import os
import site
import sys
import tempfile
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from simulation.layout import Control, Sensor
from simulation.sandbox.order import REPLIES_DESCRIPTOR, REQUESTS_DESCRIPTOR
from simulation.seats import wire
from simulation.seats.base import Briefing, Undecided
from simulation.seats.codec import action_size
from simulation.seats.diagnosis import diagnose
from simulation.seats.driver import Driver, EntryFinder
from simulation.seats.wire import ASKED, WATCHING

_TRACEBACK_CHARACTERS = 8000
_MOST_IDLE_TURNS = 3  # they are paid from the time bank


def forget_host() -> None:
    """Leave the fork server looking like a plain Python that has only its libraries installed."""
    sys.path[:] = [path for path in sys.path if path not in sys.argv]  # the launcher's additions
    sys.path_importer_cache.clear()
    for name in [name for name in sys.modules if name.partition(".")[0] == "simulation"]:
        del sys.modules[name]
    os.environ.pop("LD_LIBRARY_PATH", None)
    sys.dont_write_bytecode = True
    site.setquit()


def run(folder: Path, scratch: Path, mailbox_descriptor: int) -> None:
    mailbox = memoryview(mmap.mmap(mailbox_descriptor, 0))
    os.close(mailbox_descriptor)
    tempfile.tempdir = os.environ["TMPDIR"] = os.environ["HOME"] = str(scratch)
    # Unbuffered, so that a kill loses nothing.
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(1, "w", closefd=False), "utf-8", "backslashreplace", write_through=True
    )
    try:
        _serve(mailbox, folder)
    except BaseException as error:
        _RESERVE.clear()
        diagnosis = diagnose(error, folder, sandboxed=True)
        ending = diagnosis.traceback[-_TRACEBACK_CHARACTERS:]
        wire.post(mailbox, astuple(replace(diagnosis, traceback=ending)))
        os.write(REPLIES_DESCRIPTOR, wire.FAILED)


# Address space to give back, so that a controller that has used up all the rest gets its traceback.
_RESERVE = [mmap.mmap(-1, 8 * 2**20, mmap.MAP_PRIVATE)]


def _serve(mailbox: memoryview, folder: Path) -> None:
    read, write, first_act = os.read, os.write, wire.ACT[0]
    request = read(REQUESTS_DESCRIPTOR, 1)
    briefing = _briefing(wire.collect(mailbox))
    flags, observation, action = wire.tick_areas(mailbox, action_size(briefing.controls))
    driver = Driver(briefing, observation, action)
    observe, submit = driver.observe, driver.submit
    while request:
        if request >= first_act:
            if flags[ASKED]:
                submit(driver.act(observe()))
                flags[ASKED] = False
        elif request == wire.LOAD:
            wire.post(mailbox, _load(driver, folder, **wire.collect(mailbox)))
        elif request == wire.RESET:
            driver.reset(wire.collect(mailbox))
        if request == wire.WATCH:
            _watch(driver, flags)
        else:
            write(REPLIES_DESCRIPTOR, request)
        request = read(REQUESTS_DESCRIPTOR, 1)


def _watch(driver: Driver, flags: memoryview) -> None:
    """Answer ticks for as long as they keep coming."""
    observe, act, submit, yield_core = driver.observe, driver.act, driver.submit, os.sched_yield
    idle_turns = 0
    while flags[WATCHING] and idle_turns < _MOST_IDLE_TURNS:
        if flags[ASKED]:
            submit(act(observe()))
            flags[ASKED] = idle_turns = 0
        else:
            idle_turns += 1
        yield_core()
    flags[WATCHING] = False


def _briefing(fields: dict[str, Any]) -> Briefing:
    def shaped(item: dict[str, Any]) -> dict[str, Any]:
        return item | {key: tuple(value) for key, value in item.items() if type(value) is list}

    return Briefing(
        tuple(Sensor(**shaped(sensor)) for sensor in fields["sensors"]),
        tuple(Control(**shaped(control)) for control in fields["controls"]),
        tuple(fields["declarations"]),
        fields["seed"],
        discipline=fields["discipline"],
        learning=fields["learning"],
    )


def _load(driver: Driver, folder: Path, main: str, modules: list[str], class_name: str) -> Any:
    finder = EntryFinder(folder, modules, main)
    finder.evict_namesakes()
    sys.meta_path.insert(0, finder)
    sys.path.insert(0, str(folder))
    sys.argv = [main]
    try:
        return driver.load(folder, main, modules, class_name)
    except Undecided as undecided:
        return undecided.choices
