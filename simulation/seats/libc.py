"""The calls of Linux's C library that kernels make. Pointers are plain numbers."""

from typing import Any

import numpy as np
from numba.core.types import ExternalFunction, intc, intp
from numpy.typing import NDArray

from simulation.kernel import kernel

CLOCK_MONOTONIC = 1

memmove: Any = ExternalFunction("memmove", intp(intp, intp, intp))
recvfrom: Any = ExternalFunction("recvfrom", intp(intc, intp, intp, intc, intp, intp))
sched_yield: Any = ExternalFunction("sched_yield", intc())
sendto: Any = ExternalFunction("sendto", intp(intc, intp, intp, intc, intp, intc))
write: Any = ExternalFunction("write", intp(intc, intp, intp))
_clock_gettime: Any = ExternalFunction("clock_gettime", intc(intc, intp))


@kernel
def clock_ns(clock: int, timespec: NDArray[np.int64]) -> int:
    """Negative for the clock of a process that has gone. `timespec` is room for two numbers."""
    has_failed = _clock_gettime(clock, timespec.ctypes.data)
    return -1 if has_failed else timespec[0] * 1_000_000_000 + timespec[1]
