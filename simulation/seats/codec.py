"""Between a controller's dictionaries and the fixed layouts of `simulation.layout`."""

import difflib
import reprlib
import struct
import sys
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import filterfalse
from math import isfinite, nan, prod
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.layout import Control, Sensor

_PLAIN_NUMBERS = frozenset({float, int, bool, np.float64, np.float32, np.int64})
_NUMBER_KINDS = "biuf"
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
    scalars, arrays, layout = "", "", "="
    for index, sensor in enumerate(sensors):
        dtype, item = np.dtype(sensor.dtype), f"obs[{sensor.name!r}]"
        if sensor.shape:
            view = np.ndarray(sensor.shape, dtype, buffer, struct.calcsize(layout))
            scope[f"copy{index}"] = view.copy
            arrays += f"{item} = copy{index}(); "
            layout += f"{view.nbytes}x"
        else:
            scalars += f"{item}, "
            layout += {"l": "q", "L": "Q"}.get(dtype.char, dtype.char)
    scope["unpack"] = struct.Struct(layout).unpack
    scope["blank"] = dict.fromkeys(sys.intern(sensor.name) for sensor in sensors).copy
    # Written out, as dataclasses do, because that is far faster than any loop.
    exec(f"def read(): obs = blank(); [{scalars}] = unpack(buffer); {arrays}return obs", scope)
    return scope["read"]


def action_writer(controls: Sequence[Control], buffer: memoryview) -> Callable[[Any], None]:
    """A function that puts what `act` returned into the buffer, or raises `InvalidAction`."""
    slots: Any = buffer.cast("d")
    left_out = struct.pack("d", nan) * len(slots)
    values = np.frombuffer(buffer)
    scalar_slot, setters, start = {}, {}, 0
    for control in controls:
        name = sys.intern(control.name)
        setters[name] = _setter(control, values[start : start + control.size])
        if not (control.shape or control.choices):
            scalar_slot[name] = start
        start += control.size

    def write(action: Any) -> None:
        if type(action) is not dict and not isinstance(action, Mapping):
            raise InvalidAction(
                f"act returned {shown(action)}",
                f"expected a dict such as {{{controls[0].name!r}: ...}}",
            )
        buffer[:] = left_out
        for key, value in action.items():
            try:
                if type(value) in _PLAIN_NUMBERS and key in scalar_slot and isfinite(value):
                    slots[scalar_slot[key]] = value
                    continue
            except OverflowError:
                pass
            if key not in setters:
                advice = _key_advice(key, list(setters))
                raise InvalidAction(f"unknown key {reprlib.repr(key)}", advice)
            setters[key](value)

    return write


def _setter(control: Control, slots: NDArray[np.float64]) -> Callable[[Any], None]:
    """A function that checks a value of any type, and puts it in the control's slots."""
    numbers: Any = slots.data
    shaped = slots.reshape(control.shape)

    def set_choice(given: Any) -> None:
        is_plain = type(given) is int and 0 <= given < len(control.choices)
        numbers[0] = given if is_plain else _choice(control, given)

    def set_numbers(given: Any) -> None:
        array = _as_array(given)
        if array.shape == control.shape and array.dtype.kind in _NUMBER_KINDS:
            shaped[...] = array
        else:
            slots[:] = _flattened(control, given)
        if not all(map(isfinite, numbers)):
            first = next(filterfalse(isfinite, numbers))
            raise InvalidAction(f"{control.name} was {'NaN' if first != first else 'infinite'}")

    return set_choice if control.choices else set_numbers


def _as_array(value: Any) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError:  # rows of unequal length
        return np.asarray(None)


def _choice(control: Control, given: Any) -> float:
    value = given.item() if isinstance(given, np.ndarray) and given.size == 1 else given
    is_number = type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))
    if is_number and value in range(len(control.choices)):
        return float(value)
    known = ", ".join(f"{number} ({name})" for number, name in enumerate(control.choices))
    raise InvalidAction(f"{control.name} was {shown(value)}", f"expected one of {known}")


def _flattened(control: Control, given: Any) -> NDArray[Any]:
    value = given
    if isinstance(value, int):  # may be too large for a float, and is then simply out of range
        value = min(max(value, -sys.float_info.max), sys.float_info.max)
    if isinstance(value, Real | Decimal):
        value = float(value)
    expected = (
        f"expected numbers in shape {control.shape}" if control.shape else "expected a number"
    )
    array = _as_array(value)
    is_numbers = array.dtype.kind in _NUMBER_KINDS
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
    return array.ravel()


def _key_advice(key: Any, names: list[str]) -> str:
    word = str(key).lower()
    near = difflib.get_close_matches(_OTHER_WORDS.get(word, word), names, n=1)
    return f"did you mean {near[0]!r}?" if near else f"the keys are {', '.join(names)}"


def shown(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} in shape {value.shape}"
    return "None" if value is None else f"{reprlib.repr(value)} ({type(value).__name__})"
