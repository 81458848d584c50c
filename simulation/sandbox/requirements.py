"""What the sandbox needs of a machine, as far as that can be told without starting one."""

import os
import re
import sys

from simulation.sandbox import NEEDS_LINUX
from simulation.sandbox.landlock import abi_version
from simulation.sandbox.linux import machine
from simulation.sandbox.syscalls import NUMBERS


def missing_requirement() -> str | None:
    if sys.platform != "linux":
        return NEEDS_LINUX
    if machine() not in NUMBERS or sys.maxsize < 2**32:
        return f"The sandbox needs a 64-bit Python on {' or '.join(NUMBERS)}."
    try:
        abi_version()
    except OSError as error:
        return (
            f"The sandbox needs Landlock, which this kernel does not offer ({error.strerror}). "
            "Use Linux 5.13 or later with `landlock` in its `lsm=` list; in a container, use a "
            "runtime that allows the Landlock system calls."
        )
    return None


def missing_for_trees() -> str | None:
    if problem := missing_requirement():
        return problem
    if [int(part) for part in re.findall(r"\d+", os.uname().release)[:2]] < [5, 14]:
        return "Counting the processes of one program needs Linux 5.14 or later."
    return None
