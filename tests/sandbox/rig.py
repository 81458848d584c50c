"""Drives one seat by hand, with a small layout of its own."""

import struct
import time
from dataclasses import dataclass, field
from textwrap import dedent, indent

import numpy as np

from simulation.entry.model import Entry
from simulation.layout import Control, Sensor
from simulation.seats.base import Briefing, ControllerFailure, SeatReport
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat

BRIEFING = Briefing(
    sensors=(Sensor("tick"), Sensor("track", (3,)), Sensor("image", (2, 4), "uint8")),
    controls=(
        Control("accel", 0, 1),
        Control("steer", -1, 1),
        Control("wheels", -1, 1, shape=(2,)),
    ),
    declarations=("angles",),
    seed=7,
)


@dataclass
class Drive:
    declared: dict | None = None
    actions: list = field(default_factory=list)
    failure: ControllerFailure | None = None
    report: SeatReport | None = None

    @property
    def verdict(self):
        return self.failure and self.failure.verdict

    @property
    def explanation(self):
        return self.failure.explanation

    @property
    def lines(self):
        assert self.failure is None, self.report.output
        return self.report.output.splitlines()


def entry_of(source, **files):
    return Entry({"controller.py": dedent(source).encode(), **files})


def acting(body, **files):
    """An entry whose `act` has this body, from line 5 on."""
    head = "import ctypes, errno, math, mmap, os, signal, socket, sys, tempfile, time\n"
    head += "import numpy as np\nclass Controller:\n    def act(self, obs):\n"
    code = indent(dedent(body).strip("\n"), " " * 8)
    return entry_of(f"{head}{code}\n        return {{}}\n", **files)


def forging(message, reply):
    """Code that leaves a message in the mailbox and replies, in place of our own."""
    return dedent(f"""
        import os, sys, time
        frame = sys._getframe()
        while "mailbox" not in frame.f_locals: frame = frame.f_back
        message = {message!r}
        frame.f_locals["mailbox"][: 8 + len(message)] = len(message).to_bytes(8, "little") + message
        os.write(4, {reply!r})
        time.sleep(100)
    """)


def step(seat, tick):
    observation = struct.pack("4d", tick, tick, 1, 2) + bytes(range(8))
    action = np.zeros(4)
    seat.act(tick, memoryview(observation), action.data.cast("B"))
    return action.tolist()


def drive(seat, ticks=1):
    result = Drive()
    try:
        result.declared = seat.open(BRIEFING)
        seat.reset({"seed": 7})
        for tick in range(ticks):
            result.actions.append(step(seat, tick))
    except ControllerFailure as failure:
        result.failure = failure
    finally:
        result.report = seat.close()
    return result


def sandboxed(body, ticks=1, **limits):
    return drive(SandboxedSeat(acting(body), Limits(**limits)), ticks)


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
