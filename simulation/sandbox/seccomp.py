"""seccomp: compiles rules into a filter, and answers the calls that a filter refers to us."""

import ctypes
import errno
import fcntl
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from simulation.sandbox.linux import machine, syscall
from simulation.sandbox.syscalls import AUDIT_ARCH, FIRST_RECENT, NUMBERS

ALLOW = 0x7FFF0000
ASK = 0x7FC00000  # the process waits until its keeper has decided
KILL = 0x80000000
OWN_PID = 0x7ACEC4AF  # stands for the id of the process that installs the filter

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_OFFSET, _ARCH_OFFSET, _ARGUMENTS_OFFSET = 0, 4, 16
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8
_RECEIVE, _SEND, _CONTINUE = 0xC0502100, 0xC0182101, 1
_INSTRUCTION = struct.Struct("HBBI")
_QUESTION = struct.Struct("QIIiIQ6Q")
_ANSWER = struct.Struct("QqiI")
_NAMES = {arch: {number: name for name, number in table.items()} for arch, table in NUMBERS.items()}

_Instruction = tuple[int, int, int, int]  # code, jump if true, jump if false, operand


def refuse(number: int) -> int:
    return 0x00050000 | number


@dataclass(frozen=True)
class Argument:
    """Holds if 32 bits of an argument, masked, are one of `values`."""

    index: int
    values: Sequence[int]
    mask: int = 0xFFFFFFFF
    upper_half: bool = False


@dataclass(frozen=True)
class Rule:
    """The first rule that names a call, and whose conditions all hold, decides."""

    calls: str  # separated by spaces; a processor need not have them all
    action: int
    conditions: Sequence[Argument] = ()


def compile_filter(rules: Sequence[Rule], arch: str) -> bytes:
    """Calls that no rule decides are refused: recent ones as missing, so that the C library
    falls back on their forerunners."""
    by_number: dict[int, list[Rule]] = {}
    for rule in rules:
        for name in rule.calls.split():
            if name in NUMBERS[arch]:
                by_number.setdefault(NUMBERS[arch][name], []).append(rule)
    denied = (_RETURN, 0, 0, refuse(errno.EPERM))
    program = [
        (_LOAD, 0, 0, _ARCH_OFFSET),
        (_IF_EQUAL, 1, 0, AUDIT_ARCH[arch]),
        (_RETURN, 0, 0, KILL),
        (_LOAD, 0, 0, _NUMBER_OFFSET),
    ]
    for number, its_rules in by_number.items():
        block = [instruction for rule in its_rules for instruction in _compile_rule(rule)]
        if its_rules[-1].conditions:
            block.append(denied)
        program += [(_IF_EQUAL, 0, len(block), number), *block]
    program += [(_IF_AT_LEAST, 0, 1, FIRST_RECENT), (_RETURN, 0, 0, refuse(errno.ENOSYS)), denied]
    return b"".join(_INSTRUCTION.pack(*instruction) for instruction in program)


def _compile_rule(rule: Rule) -> list[_Instruction]:
    rest: list[_Instruction] = [(_RETURN, 0, 0, rule.action)]
    for condition in reversed(rule.conditions):
        *others, last = condition.values
        rest = [
            (_LOAD, 0, 0, _ARGUMENTS_OFFSET + 8 * condition.index + 4 * condition.upper_half),
            (_AND, 0, 0, condition.mask),
            *[(_IF_EQUAL, len(others) - at, 0, value) for at, value in enumerate(others)],
            (_IF_EQUAL, 0, len(rest), last),
            *rest,
        ]
    return rest


def install(program: bytes, pid: int, *, listens: bool = True) -> int:
    """Filter this process for good. Gives the descriptor on which its questions arrive."""
    program = program.replace(struct.pack("I", OWN_PID), struct.pack("I", pid))
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION.size, ctypes.addressof(code))
    return syscall("seccomp", _SET_MODE_FILTER, _NEW_LISTENER * listens, header)


def answer(listener: int, decide: Callable[[str, Sequence[int]], int]) -> None:
    """Answer one waiting call. `decide` gives the error number for it, or 0 to let it go on."""
    question = bytearray(_QUESTION.size)
    with suppress(FileNotFoundError):  # a signal has ended the wait
        fcntl.ioctl(listener, _RECEIVE, question)
        key, _, _, number, _, _, *arguments = _QUESTION.unpack(question)
        error = decide(_NAMES[machine()][number], arguments)
        fcntl.ioctl(listener, _SEND, _ANSWER.pack(key, 0, -error, 0 if error else _CONTINUE))
