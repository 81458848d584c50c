"""Drives one program's seat by hand, in the circuit's dialect."""

import json
from dataclasses import dataclass, replace
from textwrap import dedent, indent

import numpy as np

from simulation.entry.model import Entry
from simulation.registry import get_discipline
from simulation.seats.base import Briefing, ControllerFailure
from simulation.seats.choice import seat_for
from simulation.seats.codec import observation_size
from simulation.seats.limits import Limits
from tests.sandbox.rig import Drive

CIRCUIT = get_discipline("circuit")
BRIEFING = Briefing(CIRCUIT.sensors({}), CIRCUIT.controls, CIRCUIT.declarations, seed=7)

# It answers each observation with an `accel` of that observation's `angle`, which is the tick.
_CLIENT = """\
import ctypes, errno, mmap, os, signal, socket, sys, threading, time
def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until: pass
line = socket.socket(type=socket.SOCK_DGRAM)
def send(text): line.sendto(text.encode(), ("localhost", int(os.environ["SCR_PORT"])))
send("SCR")
assert line.recv(1000) == b"***identified***\\0"
while (sensors := line.recv(1000).decode()) != "***shutdown***\\0":
    tick = int(float(sensors.split(")")[0].split()[1]))
    reply = f"(accel {tick})"
"""


@dataclass
class Shelf:
    image: bytes | None = None

    def is_filled(self):
        return bool(self.image)

    def get(self):
        return self.image

    def put(self, image):
        self.image = image


def client(body="pass"):
    """The source of a client that runs `body` before each reply."""
    return f"{_CLIENT}{indent(dedent(body).strip(), '    ')}\n    send(reply)\n".encode()


def program(run="python3 -S client.py", build=None, body="pass", files=None):
    commands = {"run": run, "build": build or ""}
    manifest = "".join(f"{key} = {json.dumps(value)}\n" for key, value in commands.items())
    files = {"entry.toml": manifest.encode(), "client.py": client(body), **(files or {})}
    return Entry(files, "entry.toml")


def seat(entry, shelf=None, private=(), **limits):
    return seat_for(entry, CIRCUIT, shelf or Shelf(), limits=Limits(**limits), private=private)


def step(seat, tick):
    observation = np.zeros(observation_size(BRIEFING.sensors) // 8)
    observation[0] = tick
    action = np.zeros(len(BRIEFING.controls))
    seat.act(tick, observation.data.cast("B"), action.data.cast("B"))
    return dict(zip((control.name for control in BRIEFING.controls), action, strict=True))


def drive(seat, ticks=1, after_tick=lambda tick: None, **briefing):
    result = Drive()
    try:
        result.declared = seat.open(replace(BRIEFING, **briefing))
        seat.reset({})
        for tick in range(ticks):
            result.actions.append(step(seat, tick)["accel"])
            after_tick(tick)
    except ControllerFailure as failure:
        result.failure = failure
    finally:
        result.report = seat.close()
    return result


def acting(body, ticks=1, **limits):
    return drive(seat(program(body=body), **limits), ticks)


def after_script(script, **options):
    """Runs a shell script in the sandbox, and then a client."""
    files = {"script.sh": dedent(script).encode()}
    return drive(seat(program("sh script.sh; python3 -S client.py", files=files), **options))
