"""Landlock: after `restrict`, a process reaches only the files that it was granted."""

import os
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntFlag
from pathlib import Path

from simulation.sandbox.linux import syscall


class Access(IntFlag):
    EXECUTE = 1 << 0
    WRITE_FILE = 1 << 1
    READ_FILE = 1 << 2
    READ_DIR = 1 << 3
    REMOVE_DIR = 1 << 4
    REMOVE_FILE = 1 << 5
    MAKE_DIR = 1 << 7
    MAKE_REG = 1 << 8
    MAKE_SOCK = 1 << 9
    MAKE_FIFO = 1 << 10
    MAKE_SYM = 1 << 12
    REFER = 1 << 13
    TRUNCATE = 1 << 14

    READ = READ_FILE | READ_DIR
    WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE
    OWN = WRITE | MAKE_SOCK | MAKE_FIFO | MAKE_SYM


@dataclass
class Grant:
    """Access to a file, or to a folder and all that is beneath it."""

    path: str
    access: Access
    why: str
    rights: int = field(init=False)  # those of `access` that such a path can have

    def __post_init__(self) -> None:
        self.rights = int(self.access) & (~0 if Path(self.path).is_dir() else _OF_FILES)


_OF_FILES = int(Access.READ_FILE | Access.WRITE_FILE | Access.TRUNCATE)
_FILE_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # and 16 from then on
_TCP_BIND_AND_CONNECT = 0b11  # from ABI 4
_ABSTRACT_SOCKETS_AND_SIGNALS = 0b11  # from ABI 6
_RULE_PATH_BENEATH = 1


def abi_version() -> int:
    return syscall("landlock_create_ruleset", None, 0, 1)


def restrict(grants: Iterable[Grant], abi: int, *, has_own_network: bool = False) -> None:
    """Any ABI will do: the seccomp filter refuses all that the first one cannot."""
    handled = (1 << _FILE_RIGHTS_BY_ABI.get(abi, 16)) - 1
    attributes = struct.pack(
        "QQQ",
        handled,
        _TCP_BIND_AND_CONNECT if abi >= 4 and not has_own_network else 0,
        _ABSTRACT_SOCKETS_AND_SIGNALS if abi >= 6 else 0,
    )
    ruleset = syscall("landlock_create_ruleset", attributes, len(attributes), 0)
    for grant in grants:
        target = os.open(grant.path, os.O_PATH)
        rule = struct.pack("=Qi", grant.rights & handled, target)
        syscall("landlock_add_rule", ruleset, _RULE_PATH_BENEATH, rule, 0)
        os.close(target)
    syscall("landlock_restrict_self", ruleset, 0)
    os.close(ruleset)
