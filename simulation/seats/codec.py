"""Between a controller's dictionaries and the fixed layouts of `simulation.layout`."""

import difflib
import reprlib
import struct
import sys
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from math import isfinite, nan, prod
from numbers import Real
from typing import Any

import numpy as np

from simulation.layout import Control, Sensor

_PLAIN_NUMBERS = frozenset({float, int, bool, np.float64, np.float32, np.int64})
_OTHER_WORDS = {"throttle": "accel", "gas": "accel", "acceleration": "accel"}


class InvalidAction(Exception):
    """`fault` is worded so that "at tick 88" can follow it."""

    def __init__(self, fault: str, advice: str = "") -> None:
        self.fault = fault
        self.advice = advice


def observation_size(sensors: Sequence[Sensor]) -> int:
    return sum(prod(sensor.shape) * np.dtype(sensor.dtype).itemsize for sensor in sensors)


def action_size(controls: Sequence[Control]) -> int:
    return 8 * sum(control.size for control in controls)


def observation_reader(
    sensors: Sequence[Sensor], buffer: memoryview
) -> Callable[[], dict[str, Any]]:
    """A function that gives what the buffer holds now, as an `obs` that shares nothing with it."""
    scope: dict[str, Any] = {"buffer": buffer}
    scalars, items, layout = "", "", "="
    for index, sensor in enumerate(sensors):
        dtype, local = np.dtype(sensor.dtype), f"value{index}"
        if sensor.shape:
            view = np.ndarray(sensor.shape, dtype, buffer, struct.calcsize(layout))
            scope[local] = view.copy
            items += f"{sensor.name!r}: {local}(), "
            layout += f"{view.nbytes}x"
        else:
            scalars += f"{local}, "
            items += f"{sensor.name!r}: {local}, "
            layout += {"l": "q", "L": "Q"}.get(dtype.char, dtype.char)
    scope["unpack"] = struct.Struct(layout).unpack
    # Written out, as dataclasses do, because a dict display is far faster than any loop.
    exec(f"def read():\n [{scalars}] = unpack(buffer)\n return {{{items}}}", scope)
    return scope["read"]


def action_writer(controls: Sequence[Control], buffer: memoryview) -> Callable[[Any], None]:
    """A function that puts what `act` returned into the buffer, or raises `InvalidAction`."""
    slots: Any = buffer.cast("d")
    left_out = struct.pack("d", nan) * len(slots)
    places, start = {}, 0
    for control in controls:
        places[control.name] = (start, control)
        start += control.size
    scalar_slot = {
        sys.intern(name): at for name, (at, c) in places.items() if not (c.shape or c.choices)
    }

    def write_carefully(key: Any, value: Any) -> None:
        if key not in places:
            raise InvalidAction(f"unknown key {reprlib.repr(key)}", _key_advice(key, list(places)))
        start, control = places[key]
        if control.choices:
            slots[start] = _choice(control, value)
            return
        for index, number in enumerate(_numbers(control, value), start):
            slots[index] = number

    def write(action: Any) -> None:
        if type(action) is not dict and not isinstance(action, Mapping):
            raise InvalidAction(
                f"act returned {shown(action)}",
                f"expected a dict such as {{{controls[0].name!r}: ...}}",
            )
        buffer[:] = left_out
        for key, value in action.items():
            try:
                if type(value) in _PLAIN_NUMBERS and isfinite(value):
                    slots[scalar_slot[key]] = value
                    continue
            except (KeyError, OverflowError):
                pass
            write_carefully(key, value)

    return write


def _choice(control: Control, given: Any) -> float:
    value = given.item() if isinstance(given, np.ndarray) and given.size == 1 else given
    is_number = type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))
    if is_number and value in range(len(control.choices)):
        return float(value)
    known = ", ".join(f"{number} ({name})" for number, name in enumerate(control.choices))
    raise InvalidAction(f"{control.name} was {shown(value)}", f"expected one of {known}")


def _numbers(control: Control, given: Any) -> list[float]:
    value = given
    if isinstance(value, int):  # may be too large for a float, and is then simply out of range
        value = min(max(value, -sys.float_info.max), sys.float_info.max)
    if isinstance(value, Real | Decimal):
        value = float(value)
    expected = (
        f"expected numbers in shape {control.shape}" if control.shape else "expected a number"
    )
    try:
        array = np.asarray(value)
    except ValueError:  # rows of unequal length
        array = np.asarray(None)
    is_numbers = array.dtype.kind in "biuf"
    if is_numbers and control.shape and array.size != control.size:
        count = "1 number" if array.size == 1 else f"{array.size} numbers"
        advice = f"expected {control.size}, in shape {control.shape} or in one list"
        raise InvalidAction(f"{control.name} had {count}", advice)
    # A flat list will do, and so will a batch of one. Rows swapped with columns will not.
    fits = array.shape == control.shape or (
        array.size == control.size and array.squeeze().shape in ((), (control.size,), control.shape)
    )
    if not (is_numbers and fits):
        raise InvalidAction(f"{control.name} was {shown(given)}", expected)
    numbers = array.astype(np.float64).ravel().tolist()
    for number in numbers:
        if not isfinite(number):
            raise InvalidAction(f"{control.name} was {'NaN' if number != number else 'infinite'}")
    return numbers


def _key_advice(key: Any, names: list[str]) -> str:
    word = str(key).lower()
    near = difflib.get_close_matches(_OTHER_WORDS.get(word, word), names, n=1)
    return f"did you mean {near[0]!r}?" if near else f"the keys are {', '.join(names)}"


def shown(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} in shape {value.shape}"
    return "None" if value is None else f"{reprlib.repr(value)} ({type(value).__name__})"
