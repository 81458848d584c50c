"""What a circuit adds to the events of any race: a countdown, spins, and a grid of its own."""

from collections.abc import Iterable

import numpy as np

from simulation.circuit.state import COUNTDOWN_S, RETIREMENTS
from simulation.discipline import Json
from simulation.events import Event
from simulation.results import Presentation
from simulation.timing.events.finder import RaceEvents
from simulation.timing.events.stretch import Floats, Stretch

SPIN_FROM_KM_H = 15
ROUNDING_M = 0.05  # a car right at the line can seem this far past it


class CircuitEvents(RaceEvents):
    def __init__(self, presentation: Presentation) -> None:
        start_s = COUNTDOWN_S if presentation.rules.get("countdown") else 0.0
        super().__init__(presentation, RETIREMENTS, start_s)

    def _mishaps(self, stretch: Stretch) -> Iterable[Event]:
        return *super()._mishaps(stretch), *self._incidents.spins(stretch, SPIN_FROM_KM_H)

    def _distance_at_line_m(self, grid: Stretch) -> Floats:
        return behind_line_m(self._presentation.scene, grid.values("x")[0], grid.values("y")[0])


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
