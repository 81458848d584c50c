"""A stretch of a race's frames, by channel."""

import numpy as np
from numpy.typing import NDArray

from simulation.results import Presentation
from simulation.timing.state import RACING

Floats = NDArray[np.float64]


class Stretch:
    """Arrays of ticks x cars. Row 0 is the frame before the stretch, whose events are known."""

    def __init__(self, presentation: Presentation, frames: NDArray[np.int32], tick: int) -> None:
        self.tick = tick  # of row 0
        self._frames = frames
        self._channels = {each.name: (at, each) for at, each in enumerate(presentation.channels)}
        self.is_racing: NDArray[np.bool_] = self.steps("state") == RACING

    def steps(self, name: str) -> NDArray[np.int32]:
        return self._frames[:, :, self._channels[name][0]]

    def values(self, name: str) -> Floats:
        return self.steps(name) / self._channels[name][1].steps_per_unit


def cells(wanted: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The row and the seat of each true value, where `wanted` starts at a stretch's row 1."""
    places = (divmod(at, wanted.shape[1]) for at in np.flatnonzero(wanted).tolist())
    return [(row + 1, seat) for row, seat in places]
