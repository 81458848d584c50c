"""A run of a race's frames, by channel."""

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.state import RACING
from simulation.discipline import Json
from simulation.results import Presentation

Floats = NDArray[np.float64]

ROUNDING_M = 0.05  # a car right at the line can seem this far past it


class Run:
    """Arrays of ticks x cars. Row 0 is the frame before the run, whose events are known."""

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
    """The row and the seat of each true value, where `wanted` starts at a run's row 1."""
    places = (divmod(at, wanted.shape[1]) for at in np.flatnonzero(wanted).tolist())
    return [(row + 1, seat) for row, seat in places]


def behind_line_m(scene: Json, x: Floats, y: Floats) -> Floats:
    """How far each car on the grid is from the start line, along the road. No frame says so."""
    gates = {name: np.array(values) for name, values in scene["gates"].items()}
    centres = (gates["x_cm"] + 1j * gates["y_cm"]) / 100
    chords_m = abs(np.roll(centres, -1) - centres)
    chords_m *= scene["length_m"] / chords_m.sum()
    to_line_m = chords_m[::-1].cumsum()[::-1]
    # Each car as seen from each gate: the real part is ahead of it, the imaginary to its left.
    seen = ((x + 1j * y)[:, None] - centres) * np.exp(-1j * gates["heading_mrad"] / 1000)
    past_m, past_next_m = seen.real, np.roll(seen.real, -1, axis=1)
    half_width_m = np.maximum(gates["half_width_cm"], np.roll(gates["half_width_cm"], -1)) / 100
    is_within = (past_m >= 0) & (past_next_m < 0) & (abs(seen.imag) < half_width_m)
    # Where the road crosses itself, the grid is on the stretch that leads to the line.
    gate = len(centres) - 1 - is_within[:, ::-1].argmax(axis=1)
    cars = np.arange(len(x))
    fraction = past_m[cars, gate] / (past_m - past_next_m)[cars, gate]
    behind_m = to_line_m[gate] - fraction * chords_m[gate]
    return np.where(behind_m < scene["length_m"] - ROUNDING_M, behind_m, 0.0)
