"""Random numbers for kernels: SplitMix64, with its state in a one-element array."""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


@kernel
def next_bits(state: NDArray[np.uint64]) -> np.uint64:
    state[0] += _STEP
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


@kernel
def uniform(state: NDArray[np.uint64]) -> float:
    """From 0 to just under 1."""
    return float(next_bits(state) >> np.uint64(11)) * 2.0**-53


@kernel
def normal(state: NDArray[np.uint64]) -> float:
    """Mean 0 and deviation 1: the sum of twelve uniform draws, which needs no logarithm."""
    total = 0
    for _ in range(3):
        bits = next_bits(state)
        for shift in range(0, 64, 16):
            total += int(np.int64((bits >> np.uint64(shift)) & np.uint64(0xFFFF)))
    return (total + 6) / 65536 - 6
