"""Frames set by hand on real tracks, so that a picture holds exactly what a test is about."""

from dataclasses import replace
from functools import cache

import numpy as np

from simulation.registry import get_discipline
from simulation.results import Presentation
from tests.viewer.studio import Film

CIRCUIT = get_discipline("circuit")


@cache
def scene_of(track):
    return CIRCUIT.scene(CIRCUIT.load_venue(track), {})


class Staging:
    """Until it is put elsewhere, each car stands on its grid slot."""

    def __init__(self, scene, names=("Ada",), ticks=100):
        self.scene = scene
        self.names = tuple(names)
        self.values = {it.name: np.zeros((ticks, len(names))) for it in CIRCUIT.channels}
        gates = {name: np.array([*it, it[0]]) for name, it in scene["gates"].items()}
        self._centres = (gates["x_cm"] + 1j * gates["y_cm"]) / 100
        self._headings = np.unwrap(gates["heading_mrad"] / 1000)
        self._along_m = np.cumsum([0, *abs(np.diff(self._centres))])
        self.lap_m = self._along_m[-1]
        for seat in range(len(names)):
            self.put(seat, -self._behind_m(seat), position=seat + 1)

    def place(self, along_m, left_m=0):
        """x, y and the heading there."""
        along_m = along_m % self.lap_m
        heading = np.interp(along_m, self._along_m, self._headings)
        at = np.interp(along_m, self._along_m, self._centres) + 1j * left_m * np.exp(1j * heading)
        return at.real, at.imag, heading

    def point(self, along_m, left_m=0):
        return [float(it) for it in self.place(along_m, left_m)[:2]]

    def put(self, seat, along_m, left_m=0, ticks=slice(None), **values):
        x, y, heading = self.place(along_m, left_m)
        distance = along_m + self._behind_m(seat)
        self.set(seat, ticks, x=x, y=y, heading=heading, distance=distance, **values)

    def set(self, seat, ticks=slice(None), **values):
        for name, value in values.items():
            self.values[name][ticks, seat] = value

    def crossing(self):
        """How far round the lap the lower road and the upper are, where they cross."""
        along_m = np.arange(0, self.lap_m, 2)
        x, y, _ = self.place(along_m)
        apart_m = np.hypot(x[:, None] - x, y[:, None] - y)
        between_m = abs(along_m[:, None] - along_m)
        apart_m[np.minimum(between_m, self.lap_m - between_m) < 200] = np.inf
        pair = along_m[list(np.unravel_index(apart_m.argmin(), apart_m.shape))]
        heights = self.scene["gates"]["height_cm"]
        return sorted(pair, key=lambda it: np.interp(it, self._along_m[:-1], heights))

    def film(self, **changes):
        channels = CIRCUIT.channels
        steps = [np.rint(self.values[it.name] * it.steps_per_unit) for it in channels]
        presentation = Presentation(
            discipline=CIRCUIT.name,
            venue_name="Staged",
            rules=CIRCUIT.rules({"laps": 3}),
            names=self.names,
            tick_seconds=CIRCUIT.tick_seconds,
            frame_rows=len(self.names),
            channels=channels,
            scene=self.scene,
        )
        frames = np.stack(steps, axis=2).astype(np.int32)
        return Film.of_frames(replace(presentation, **changes), frames)

    def _behind_m(self, seat):
        return self.scene["decor"]["grid"][seat]["behind_m"]
