"""Kim and Kim's (2023) fireworks on pieces of the trial: 1 lap of ten, then 3, then all ten.

The best points of each piece are the first fireworks of the next.
"""

from collections.abc import Sequence

import numpy as np

from simulation.training.optimizers import fireworks
from simulation.training.optimizers.base import WORST
from simulation.training.space import Space, Vector

PATIENCE = 3  # a piece ends after so many rounds without a record,
MOST_ROUNDS = 10  # or after so many in all


class Optimizer(fireworks.Optimizer):
    # For each piece but the whole trial, the efforts that its rounds take in turn.
    PIECES: tuple[tuple[float, ...], ...] = ((0.1,), (0.3,))

    def __init__(self, space: Space, population: int, seed: int) -> None:
        super().__init__(space, population, seed)
        self._pieces = list(self.PIECES)
        self._begin_piece()

    def _begin_piece(self) -> None:
        self._rounds = self._last_record = 0
        self._records: dict[float, float] = {}  # by effort
        self._tried: dict[bytes, tuple[float, Vector]] = {}  # at the piece's greatest effort

    def propose(self) -> Vector:
        efforts = self._pieces[0] if self._pieces else (1.0,)
        self.effort = efforts[self._rounds % len(efforts)]
        return super().propose()

    def tell(self, fitnesses: Sequence[float]) -> None:
        super().tell(fitnesses)
        if not self._pieces:
            return
        self._note(fitnesses)
        if self._rounds - self._last_record >= PATIENCE or self._rounds >= MOST_ROUNDS:
            best_first = sorted(self._tried.values(), key=lambda pair: -pair[0])
            self.fireworks = np.array([point for _, point in best_first[: self.count]])
            del self._pieces[0]
            self._begin_piece()

    def _note(self, fitnesses: Sequence[float]) -> None:
        self._rounds += 1
        if max(fitnesses) > self._records.get(self.effort, WORST):
            self._records[self.effort], self._last_record = max(fitnesses), self._rounds
        if self.effort == max(self._pieces[0]):
            # Points on the same steps are one candidate.
            names = map(np.ndarray.tobytes, self.space.vector(self.points))
            self._tried.update(zip(names, zip(fitnesses, self.points, strict=True), strict=True))


class Leaky(Optimizer):
    """Every second round of the middle piece drives 5 laps."""

    PIECES = ((0.1,), (0.3, 0.5))
