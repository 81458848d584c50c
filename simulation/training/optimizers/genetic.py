"""The genetic algorithm of WoxBot's paper, on strings of bits.

A side with two values is one bit. Any other is several, in Gray code, where neighbouring values
differ by one bit.
"""

from collections.abc import Sequence

import numpy as np
from deap import tools

from simulation.training.optimizers.base import WORST, VectorOptimizer
from simulation.training.space import Space, Vector

MUTATION = 0.04
NEWCOMERS = 0.5
MOST_FLIPS = 12  # in a child, on average: at the paper's rate, a long string keeps too little
SMOOTH_BITS = 10

Genome = list[int]


class Optimizer(VectorOptimizer):
    """Part of each generation is random. The rest are children of the two fittest so far, by
    crossover at one point and then mutation. The first is random but for the starting point.

    With `retest_parents`, those two are tried again in place of newcomers and judged by their
    latest trials alone. Otherwise one that was lucky once can breed for ever.
    """

    def __init__(
        self,
        space: Space,
        population: int,
        seed: int,
        mutation: float | None = None,
        newcomers: float = NEWCOMERS,
        retest_parents: bool = True,
    ) -> None:
        super().__init__(space, population, seed)
        self._widths = np.array(
            [(count - 1).bit_length() if count else SMOOTH_BITS for count in space.levels.tolist()]
        )
        self._length = int(self._widths.sum())
        self._mutation = min(MUTATION, MOST_FLIPS / self._length) if mutation is None else mutation
        self._retested = min(2, population // 2) if retest_parents else 0
        self._children = population - max(int(population * newcomers), self._retested)
        self._parents: list[tuple[float, Genome]] = []
        self._genomes: list[Genome] = []

    def propose(self) -> Vector:
        retested = [genome for _, genome in self._parents[: self._retested]]
        known = self._bred() + retested if self._genomes else [self._encoded(self.space.start)]
        newcomers = self.rng.integers(2, size=(self.population - len(known), self._length))
        self._genomes = self.constrained(known + newcomers.tolist())
        return self._decoded(self._genomes)

    def constrained(self, genomes: list[Genome]) -> list[Genome]:
        """A subclass may change each generation before it is tried."""
        return genomes

    def tell(self, fitnesses: Sequence[float]) -> None:
        tried = [pair for pair in zip(fitnesses, self._genomes, strict=True) if pair[0] > WORST]
        # Of equals the younger wins, so that the search drifts across a plateau.
        known = tried + self._parents[self._retested :]
        self._parents = sorted(known, key=lambda pair: -pair[0])[:2]

    def _bred(self) -> list[Genome]:
        children: list[Genome] = []
        while self._parents and len(children) < self._children:
            pair = list(self._parents[0][1]), list(self._parents[-1][1])
            children += tools.cxOnePoint(*pair) if self._length > 1 else pair
        return [tools.mutFlipBit(each, self._mutation)[0] for each in children[: self._children]]

    def _encoded(self, point: Vector) -> Genome:
        counts = 2**self._widths
        numbers = np.minimum(point * counts, counts - 1).astype(np.int64)
        pairs = zip((numbers ^ numbers >> 1).tolist(), self._widths.tolist(), strict=True)
        return [int(bit) for code, width in pairs for bit in f"{code:0{width}b}"]

    def _decoded(self, genomes: list[Genome]) -> Vector:
        sides = np.split(np.array(genomes), np.cumsum(self._widths)[:-1], axis=1)
        return np.column_stack([_fraction(np.bitwise_xor.accumulate(s, axis=1)) for s in sides])


def _fraction(digits: Vector) -> Vector:
    """The middle of the stretch of a side that begins with these binary digits."""
    width = digits.shape[1]
    return digits @ 0.5 ** np.arange(1, width + 1) + 0.5 ** (width + 1)
