"""The kernel that plays a match between compiled policies, in any discipline."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.actions import round_actions
from simulation.kernel import kernel, parallel_kernel
from simulation.pinning import call, pointer_to, raises
from simulation.records import Records

GOING, ENDED = -2, -1  # else the seat whose policy failed
_LEFT_OUT = -1.2345678e300  # NaN would hide a policy's own
_TICKS_AT_A_TIME = 20_000  # between two chances to stop

PLAN = np.dtype(
    [
        ("advance", "i8"),  # machine code, as in `learning.task.Kernels`
        ("sense", "i8"),
        ("watch", "i8"),
        ("state", "i8"),  # an address
        ("candidate", "i8"),  # its seat
        ("episode_column", "i8"),  # of the report, or 0
    ]
)
# Machine code and addresses.
SEAT = np.dtype(
    [(name, "i8") for name in ("policy", "parameters", "memory", "first_memory", "sensors")]
    + [("memory_bytes", "i8")]
)


class Loop(NamedTuple):
    plan: Records
    seats: Records
    controls: NDArray[np.float64]
    limits: NDArray[np.float64]
    active: NDArray[np.bool_]
    wanted: NDArray[np.float64]
    rounded: NDArray[np.int16]
    clamped_counts: NDArray[np.int64]
    report: NDArray[np.float64]
    tally: NDArray[np.float64]
    ticks: NDArray[np.int64]


@kernel
def _acts(loop: Loop, index: int) -> bool:
    seat, wanted = loop.seats[index], loop.wanted[index]
    for column in range(len(wanted)):
        wanted[column] = _LEFT_OUT
    if loop.active[index] and raises(
        seat.policy, seat.parameters, seat.memory, seat.sensors, wanted.ctypes.data
    ):
        return False
    for column in range(len(wanted)):
        if not math.isfinite(wanted[column]):
            return False
        if wanted[column] == _LEFT_OUT:
            wanted[column] = np.nan
    return True


@kernel
def _forget(loop: Loop) -> None:
    for index in range(len(loop.seats)):
        seat = loop.seats[index]
        memory, first = pointer_to(seat.memory, np.uint8), pointer_to(seat.first_memory, np.uint8)
        for at in range(seat.memory_bytes):
            memory[at] = first[at]


@parallel_kernel
def play(pinned: Any) -> int:
    loop = pinned[0]
    plan = loop.plan[0]
    if loop.ticks[0] == 0:
        _forget(loop)
        if plan.sense:
            call(plan.sense, plan.state, loop.rounded, loop.report)
    for _ in range(_TICKS_AT_A_TIME):
        for index in range(len(loop.seats)):
            if not _acts(loop, index):
                return index
        round_actions(loop.wanted, loop.controls, loop.rounded, loop.clamped_counts)
        episode = loop.report[0, plan.episode_column]
        going = call(plan.advance, plan.state, loop.rounded, loop.report)
        loop.ticks[0] += 1
        if plan.sense:
            call(plan.sense, plan.state, loop.rounded, loop.report)
        if plan.watch:
            going &= call(plan.watch, loop.seats[plan.candidate].sensors, loop.tally, loop.limits)
        if not going:
            return ENDED
        if plan.episode_column and loop.report[0, plan.episode_column] != episode:
            _forget(loop)
    return GOING
