"""SCR's messages, to and from the layouts in which seats hand over observations and actions."""

import math
import re
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any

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
from simulation.kernel import kernel, without_dispatch
from simulation.seats.base import Briefing
from simulation.seats.dialect import Reply

MAX_DATAGRAM_BYTES = 4096
_META = len(CONTROLS)
_NAMES = np.array([*(control.name for control in CONTROLS), "meta"], "S16")
_NAMES = _NAMES.view(np.uint8).reshape(len(_NAMES), -1)
_INIT = re.compile(rb"\(\s*init\s([^)]*)\)")
_ACTION, _MALFORMED, _RESTART = (int(reply) for reply in Reply)


@kernel
def _read_action(
    text: Bytes, fields: Floats, action: Floats, engaged_gear: Floats, length: int
) -> int:
    is_sound = read_groups(text, length, _NAMES, fields)
    for control in range(len(action)):
        absent = 1.0 if control == GEAR else 0.0
        action[control] = absent if np.isnan(fields[control]) else fields[control]
    gear, focus = np.trunc(action[GEAR]), np.trunc(action[FOCUS])
    action[GEAR] = gear if -1 <= gear <= 6 else engaged_gear[0]
    action[FOCUS] = focus if abs(focus) <= 90 else np.nan  # left out, so no reading
    if np.trunc(fields[_META]) == 1:
        return _RESTART
    return _ACTION if is_sound else _MALFORMED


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
        gaps: Integers = np.cumsum([len(piece) for piece in pieces], dtype=np.int64)
        values, action = np.zeros(len(pieces)), np.zeros(len(CONTROLS))
        outbox = np.zeros(len(form) + LONGEST_NUMBER * len(values), np.uint8)
        inbox = np.zeros(MAX_DATAGRAM_BYTES, np.uint8)
        writing = (outbox, form, gaps, values)
        reading = (inbox, np.zeros(_META + 1), action, values[starts["gear"] :])
        self._fill_in = partial(without_dispatch(fill_in, *writing), *writing)
        self._read_action = partial(without_dispatch(_read_action, *reading, 0), *reading)
        self.inbox = inbox.data
        self._outbox = outbox.data
        self._values: Any = values.data
        self._value_bytes, self._action_bytes = values.data.cast("B"), action.data.cast("B")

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
        self._value_bytes[:] = observation
        return self._outbox[: self._fill_in()]

    def read(self, length: int, action: memoryview) -> int:
        reply = self._read_action(length)
        action[:] = self._action_bytes
        return reply

    def has_last_word(self, observation: memoryview) -> bool:
        """Clients log their lap times, and the last one exists only once the car has finished."""
        return observation.cast("d")[self._last_lap] != self._values[self._last_lap]
