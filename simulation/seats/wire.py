"""How a referee and a sandboxed controller talk.

Data lies in a mailbox of shared memory. The referee sends one byte down a pipe to say what to do,
and the same byte comes back when that is done, or `FAILED` with a diagnosis in the mailbox.

Ticks have a quicker way. After `WATCH`, which gets no reply, the controller's process looks for the
flag `ASKED` whenever it has the core, and lowers it when it has acted. Each side then only yields
the core to the other. If the flag stays up, the referee sends `ACT` after all, and waits.
"""

import json
import struct
import sys
from typing import Any

BRIEF, LOAD, RESET, FAILED, WATCH = b"\x01", b"\x02", b"\x03", b"\x04", b"\x05"
ACT = tuple(bytes([code]) for code in range(128, 256))  # in turn, so that a stale reply is noticed
ASKED, WATCHING = range(2)  # the flags: the referee raises them, and either side ends the watch

MESSAGE_BYTES = 4 * 2**20
MAX_REPLY_BYTES = 2**17
MAX_CHOICES = 50  # of classes, which are the answer to LOAD where one must be chosen
_FLAG_BYTES = 8
_LENGTH = struct.Struct("Q")


def post(mailbox: memoryview, message: Any) -> None:
    data = json.dumps(message).encode()
    _LENGTH.pack_into(mailbox, 0, len(data))
    mailbox[:MESSAGE_BYTES][_LENGTH.size : _LENGTH.size + len(data)] = data


def collect(mailbox: memoryview, most_bytes: int = MESSAGE_BYTES) -> Any:
    length = min(_LENGTH.unpack_from(mailbox)[0], most_bytes)
    return json.loads(bytes(mailbox[_LENGTH.size : _LENGTH.size + length]))


def is_plain(value: Any, depth: int = 8) -> bool:
    """Whether decoded JSON is free of what its readers do not expect: deep nesting, numbers that
    are not finite floats, and text that cannot be stored."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth > 0 and all(is_plain(item, depth - 1) for item in value)
    if isinstance(value, str):
        return value.isprintable()
    return value is None or abs(value) <= sys.float_info.max


def mailbox_size(action_bytes: int, observation_bytes: int) -> int:
    return MESSAGE_BYTES + _FLAG_BYTES + action_bytes + observation_bytes


def tick_areas(mailbox: memoryview, action_bytes: int) -> tuple[memoryview, memoryview, memoryview]:
    """Where the flags, the observation and the action lie."""
    action = MESSAGE_BYTES + _FLAG_BYTES
    observation = action + action_bytes
    return mailbox[MESSAGE_BYTES:action], mailbox[observation:], mailbox[action:observation]
