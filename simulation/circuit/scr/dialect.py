"""SCR's messages, to and from the layouts in which seats hand over observations and actions."""

import math
import re
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from simulation.circuit.scr.text import (
    LONGEST_NUMBER,
    Bytes,
    Floats,
    Integers,
    fill_in,
    read_groups,
)
from simulation.circuit.state import CONTROLS, FOCUS, GEAR, RANGE_FINDERS
from simulation.kernel import kernel
from simulation.pinning import Pin
from simulation.seats.base import Briefing
from simulation.seats.dialect import Reply

MAX_DATAGRAM_BYTES = 4096
_META = len(CONTROLS)
_NAMES = np.array([*(control.name for control in CONTROLS), "meta"], "S16")
_NAMES = _NAMES.view(np.uint8).reshape(len(_NAMES), -1)
_INIT = re.compile(rb"\(\s*init\s([^)]*)\)")
_ACTION, _MALFORMED, _RESTART = (int(reply) for reply in Reply)


class Text(NamedTuple):
    form: Bytes  # a message of sensors, without its numbers
    gaps: Integers  # where they go
    sensors: Floats
    outbox: Bytes
    inbox: Bytes
    fields: Floats  # those of `_NAMES` that the inbox holds
    action: Floats
    gear_sensor: int


@kernel
def write_sensors(text: Text) -> int:
    return fill_in(text.outbox, text.form, text.gaps, text.sensors)


@kernel
def read_action(text: Text, length: int) -> int:
    fields, action = text.fields, text.action
    is_sound = read_groups(text.inbox, length, _NAMES, fields)
    for control in range(len(action)):
        absent = 1.0 if control == GEAR else 0.0
        action[control] = absent if np.isnan(fields[control]) else fields[control]
    gear, focus = np.trunc(action[GEAR]), np.trunc(action[FOCUS])
    action[GEAR] = gear if -1 <= gear <= 6 else text.sensors[text.gear_sensor]
    action[FOCUS] = focus if abs(focus) <= 90 else np.nan  # left out, so no reading
    if np.trunc(fields[_META]) == 1:
        return _RESTART
    return _ACTION if is_sound else _MALFORMED


@kernel
def _write(pinned: tuple[Text]) -> int:
    return write_sensors(pinned[0])


@kernel
def _read(pinned: tuple[Text], length: int) -> int:
    return read_action(pinned[0], length)


class ScrDialect:
    port = 3001
    port_variable = "SCR_PORT"
    welcome = b"***identified***\0"
    restart = b"***restart***\0"
    farewell = b"***shutdown***\0"

    def __init__(self, briefing: Briefing) -> None:
        sizes = [math.prod(sensor.shape) for sensor in briefing.sensors]
        pieces = [
            f"{')' if index else ''}({sensor.name} " if place == 0 else " "
            for index, (sensor, size) in enumerate(zip(briefing.sensors, sizes, strict=True))
            for place in range(size)
        ]
        starts = dict(
            zip((s.name for s in briefing.sensors), accumulate(sizes, initial=0), strict=False)
        )
        self._last_lap = starts["lastLapTime"]

        form = np.frombuffer(bytearray("".join([*pieces, ")\0"]), "ascii"), np.uint8)
        self.text = text = Text(
            form=form,
            gaps=np.cumsum([len(piece) for piece in pieces], dtype=np.int64),
            sensors=np.zeros(len(pieces)),
            outbox=np.zeros(len(form) + LONGEST_NUMBER * len(pieces), np.uint8),
            inbox=np.zeros(MAX_DATAGRAM_BYTES, np.uint8),
            fields=np.zeros(_META + 1),
            action=np.zeros(len(CONTROLS)),
            gear_sensor=starts["gear"],
        )
        pin = Pin(text)
        self._write, self._read = pin.bound(_write), pin.bound(_read, 0)
        self.inbox, self._outbox = text.inbox.data, text.outbox.data
        self.sensors, self.action = text.sensors.data.cast("B"), text.action.data.cast("B")

    @staticmethod
    def read_greeting(datagram: bytes) -> dict[str, Any] | None:
        if not datagram.startswith(b"SCR"):
            return None
        with suppress(ValueError):
            words = init[1].split()[:RANGE_FINDERS] if (init := _INIT.search(datagram)) else []
            angles = [math.remainder(float(word), 360) for word in words]
            if len(angles) == RANGE_FINDERS and all(map(math.isfinite, angles)):
                return {"angles": angles}
        return {}

    def write(self, observation: memoryview) -> memoryview:
        self.sensors[:] = observation
        return self._outbox[: self._write()]

    def read(self, length: int, action: memoryview) -> int:
        reply = self._read(length)
        action[:] = self.action
        return reply

    def has_last_word(self, observation: memoryview) -> bool:
        """Clients log their lap times, and the last one exists only once the car has finished."""
        return bool(observation.cast("d")[self._last_lap] != self.text.sensors[self._last_lap])
