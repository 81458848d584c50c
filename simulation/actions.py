"""Rounds actions to the fixed width in which the physics takes them and replays keep them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.layout import Control
from simulation.portable_math import nearest


def control_table(controls: Sequence[Control]) -> NDArray[np.float64]:
    """A row of low, high, steps per unit and neutral for each value of an action."""
    rows = [(c.low, c.high, c.steps_per_unit, c.neutral) for c in controls]
    return np.repeat(np.array(rows, dtype=np.float64), [c.size for c in controls], axis=0)


def clampings(controls: Sequence[Control], clamped_counts: NDArray[np.int64]) -> list[str]:
    """A warning for each control that was clamped, from one seat's counts."""
    ends = np.cumsum([control.size for control in controls])
    return [
        f"{control.name} clamped on {counts.max()} {'tick' if counts.max() == 1 else 'ticks'}"
        for control, counts in zip(controls, np.split(clamped_counts, ends[:-1]), strict=True)
        if counts.any()
    ]


@kernel
def round_actions(
    wanted: NDArray[np.float64],
    table: NDArray[np.float64],
    rounded: NDArray[np.int16],
    clamped_counts: NDArray[np.int64],
) -> None:
    """Fill `rounded` from `wanted`, a row per seat, in which NaN stands for a key left out."""
    for seat in range(wanted.shape[0]):
        for column in range(wanted.shape[1]):
            value = wanted[seat, column]
            low, high = table[column, 0], table[column, 1]
            if value != value:
                value = table[column, 3]
            elif value < low or value > high:
                value = min(max(value, low), high)
                clamped_counts[seat, column] += 1
            rounded[seat, column] = nearest(value * table[column, 2])
