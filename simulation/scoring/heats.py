"""Splits a field that outgrows the grid into heats, one race after another."""

from collections.abc import Sequence

import numpy as np

from simulation.seeds import derive_seed


def heat_count(field_size: int, grid_size: int) -> int:
    return -(-field_size // grid_size)


class HeatDraw:
    """Remembers its earlier draws, so that opponents, grid slots and the smaller heats rotate.

    It counts in whole numbers, which give the same draw on every machine.
    """

    def __init__(self, field: Sequence[int], grid_size: int) -> None:
        self._field = field
        count = heat_count(len(field), grid_size)
        self._sizes = np.bincount(np.arange(len(field)) % count)
        self._meetings = np.zeros((len(field), len(field)), np.int32)
        self._times_in_small = np.zeros(len(field), int)
        self._setback = np.zeros(len(field), int)  # half slots behind the middle of the grid

    def next(self, seed: int) -> list[tuple[int, ...]]:
        """Everybody in one heat, in starting order."""
        order = sorted(range(len(self._field)), key=lambda n: derive_seed(seed, "heat", n, bits=64))
        order.sort(key=lambda n: self._times_in_small[n])
        is_small = self._sizes < self._sizes.max()
        in_small = self._sizes[is_small].sum()
        self._times_in_small[order[:in_small]] += 1
        heats = self._fill(order[:in_small], self._sizes[is_small].tolist())
        heats += self._fill(order[in_small:], self._sizes[~is_small].tolist())
        for heat in heats:
            self._meetings[np.ix_(heat, heat)] += 1
            heat.sort(key=lambda n: -self._setback[n])
            self._setback[heat] += np.arange(1 - len(heat), len(heat), 2)
        return [tuple(self._field[n] for n in heat) for heat in heats]

    def _fill(self, waiting: list[int], sizes: list[int]) -> list[list[int]]:
        """Each heat takes in turn whoever has met its members least."""
        unplaced, heats = np.array(waiting), []
        for size in sizes:
            heat, familiarity = [], np.zeros(len(self._field), int)
            for _ in range(size):
                stranger = int(unplaced[familiarity[unplaced].argmin()])
                unplaced = unplaced[unplaced != stranger]
                familiarity += self._meetings[stranger] ** 2
                heat.append(stranger)
            heats.append(heat)
        return heats
