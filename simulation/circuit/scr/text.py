"""Numbers to and from SCR's ASCII. In Python, this would take longer than the rest of a tick."""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.portable_math import nearest

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

LONGEST_NUMBER = len("-1.23456e-30.")
_LIMIT = 30  # of exponents; clients read 32-bit floats
_POWERS = np.array([float(f"1e{exponent}") for exponent in range(-2 * _LIMIT, 2 * _LIMIT + 1)])
_ZERO, _NINE, _POINT, _PLUS, _MINUS, _E, _SPACE, _OPEN, _CLOSE = b"09.+-e ()"
_LOWER_CASE = 0x20
_TEN = np.uint64(10)


@kernel
def _power(exponent: int) -> float:
    return _POWERS[min(max(exponent, -2 * _LIMIT), 2 * _LIMIT) + 2 * _LIMIT]


@kernel
def _write_digits(out: Bytes, at: int, digits: int, count: int, point_after: int) -> int:
    out[at + point_after] = _POINT  # past the end, and so written over, if no digits follow it
    rest = np.uint64(digits)  # unsigned, which divides faster
    for place in range(count - 1, -1, -1):
        out[np.uint64(at + place + (place >= point_after))] = np.uint64(_ZERO) + rest % _TEN
        rest //= _TEN
    return at + count + (point_after < count)


@kernel
def write_number(out: Bytes, at: int, value: float) -> int:
    """Write as C's %g does, and give where the text ends."""
    size = min(abs(value), _power(_LIMIT))
    if not size >= _power(-_LIMIT):
        out[at] = _ZERO
        return at + 1
    if value < 0:
        out[at] = _MINUS
        at += 1
    if size < 1000 and size == int(size):  # most are: 200 for nobody, -1 for no reading
        count = 1 + (size >= 10) + (size >= 100)
        return _write_digits(out, at, int(size), count, count)
    # Right for most, without a branch that the processor could guess wrong.
    exponent = int(size >= 10) + (size >= 100) + (size >= 1000) - (size < 1) - (size < 0.1)
    while size >= _power(exponent + 1):
        exponent += 1
    while size < _power(exponent):
        exponent -= 1
    digits, count = nearest(size * _power(5 - exponent)), 6
    if digits == 1_000_000:
        digits, exponent = 100_000, exponent + 1

    is_plain = -4 <= exponent < 6
    whole = max(exponent + 1, 1) if is_plain else 1
    while count > whole and digits % 10 == 0:
        digits, count = digits // 10, count - 1
    if is_plain:
        return _write_digits(out, at, digits, count - min(exponent, 0), whole)
    at = _write_digits(out, at, digits, count, 1)
    out[at], out[at + 1] = _E, _MINUS if exponent < 0 else _PLUS
    return _write_digits(out, at + 2, abs(exponent), 2, 2)


@kernel
def _copy(out: Bytes, at: int, text: Bytes, start: int, end: int) -> int:
    while start < end:
        out[np.uint64(at)] = text[np.uint64(start)]
        at, start = at + 1, start + 1
    return at


@kernel
def fill_in(out: Bytes, form: Bytes, gaps: Integers, values: Floats) -> int:
    """Copy `form` with a value at each of the places `gaps`, and give the length."""
    at = copied = 0
    for index in range(len(values)):
        at, copied = _copy(out, at, form, copied, gaps[index]), gaps[index]
        at = write_number(out, at, values[index])
    return _copy(out, at, form, copied, len(form))


@kernel
def _read_sign(text: Bytes, at: int, end: int) -> tuple[int, int]:
    if at < end and (text[at] == _MINUS or text[at] == _PLUS):
        return at + 1, -1 if text[at] == _MINUS else 1
    return at, 1


@kernel
def read_number(text: Bytes, at: int, end: int) -> float:
    """The number that the text begins with, or NaN."""
    at, sign = _read_sign(text, at, end)
    digits, exponent, has_digits, after_point = 0.0, 0, False, False
    while at < end and (_ZERO <= text[at] <= _NINE or (text[at] == _POINT and not after_point)):
        if text[at] == _POINT:
            after_point = True
        elif digits < 1e15:
            digits, exponent, has_digits = (
                10 * digits + (text[at] - _ZERO),
                exponent - after_point,
                True,
            )
        else:
            exponent += not after_point
        at += 1
    if at < end and text[at] | _LOWER_CASE == _E:
        at, exponent_sign = _read_sign(text, at + 1, end)
        written = 0
        while at < end and _ZERO <= text[at] <= _NINE:
            written, at = min(10 * written + (int(text[at]) - _ZERO), 9999), at + 1
        exponent += exponent_sign * written
    if not has_digits:
        return np.nan
    return sign * (digits / _power(-exponent) if exponent < 0 else digits * _power(exponent))


@kernel
def _skip_spaces(text: Bytes, at: int, end: int) -> int:
    while at < end and text[at] <= _SPACE:
        at += 1
    return at


@kernel
def _find(text: Bytes, at: int, end: int, wanted: int) -> int:
    while at < end and text[at] != wanted:
        at += 1
    return at


@kernel
def read_groups(text: Bytes, length: int, names: Bytes, values: Floats) -> bool:
    """Fill `values` from the first "(name number ...)" of each row of `names`, with NaN for those
    that are absent. False if it has none of them, or one with no number."""
    for row in range(len(values)):
        values[row] = np.nan
    length = _find(text, 0, length, 0)
    seen, is_sound = 0, True
    start = _find(text, 0, length, _OPEN)
    while True:
        end = _find(text, start, length, _CLOSE)
        if end == length:
            return is_sound and seen != 0
        start = _skip_spaces(text, start + 1, end)
        for row in range(len(names)):
            size = 0
            while names[row, size] and text[start + size] == names[row, size]:
                size += 1
            is_named = not names[row, size] and (
                start + size == end or text[start + size] <= _SPACE
            )
            if is_named and not seen >> row & 1:
                seen |= 1 << row
                values[row] = read_number(text, _skip_spaces(text, start + size, end), end)
                is_sound &= values[row] == values[row]
        start = _find(text, end, length, _OPEN)
