"""Contacts and spins."""

import cmath
import math
from collections.abc import Hashable, Iterator

import numpy as np

from simulation.events import Event
from simulation.results import Presentation
from simulation.timing.events.stretch import Stretch, cells
from simulation.timing.state import CONTACT

# The same thing again within this time is the same incident: a scrape, a bounce, a second turn.
QUIET_S = 2.0
TOUCHING_LENGTHS = 0.09  # cars that met during a tick can be this far apart at its end
# A spin takes the car through sliding squarely sideways. A drift or reversing does not.
SIDEWAYS_RAD = math.radians(75)

Pose = tuple[complex, complex]  # a car's centre, and the unit vector along it


class Incidents:
    def __init__(self, presentation: Presentation) -> None:
        car = presentation.scene["car"]
        self._length_m, self._width_m = car["length_m"], car["width_m"]
        self._are_ghosts = presentation.ghosts is not None
        self._quiet_ticks = QUIET_S / presentation.tick_seconds
        self._last_seen: dict[Hashable, int] = {}

    def contacts(self, stretch: Stretch) -> Iterator[Event]:
        touching = cells((stretch.steps("flags")[1:] & CONTACT != 0) & stretch.is_racing[:-1])
        if not touching:
            return
        x, y, heading = map(stretch.values, ("x", "y", "heading"))
        poses: dict[int, dict[int, Pose]] = {}
        for row, seat in touching:
            pose = complex(x[row, seat], y[row, seat]), cmath.rect(1, heading[row, seat])
            poses.setdefault(row, {})[seat] = pose
        for row, cars in poses.items():
            for seats in self._who_hit_what(cars):
                if self._is_new(frozenset(seats), stretch.tick + row):
                    yield Event(stretch.tick + row, "contact", seats)

    def spins(self, stretch: Stretch, slowest: float) -> Iterator[Event]:
        """`slowest` is in the unit of the frames' speed."""
        x, y, heading = stretch.steps("x"), stretch.steps("y"), stretch.values("heading")
        slip = np.arctan2(y[1:] - y[:-1], x[1:] - x[:-1]) - heading[1:]
        is_sideways = abs(slip % math.pi - math.pi / 2) < math.pi / 2 - SIDEWAYS_RAD
        is_moving = stretch.values("speed") > slowest
        for row, seat in cells(
            is_sideways & is_moving[1:] & is_moving[:-1] & stretch.is_racing[1:]
        ):
            if self._is_new(seat, stretch.tick + row):
                yield Event(stretch.tick + row, "spin", (seat,))

    def _is_new(self, incident: Hashable, tick: int) -> bool:
        is_new = tick - self._last_seen.get(incident, -math.inf) > self._quiet_ticks
        self._last_seen[incident] = tick
        return is_new

    def _who_hit_what(self, cars: dict[int, Pose]) -> Iterator[tuple[int, ...]]:
        """Frames say only that a car touched something. With no other such car against it, that
        was the barrier. Of two cars, the one behind hit the one ahead."""
        for seat, pose in cars.items():
            others = [each for each in cars if each != seat and self._touch(pose, cars[each])]
            if not others:
                yield (seat,)
            for other in others:
                (centre, along), (other_centre, other_along) = pose, cars[other]
                is_behind = ((other_centre - centre) * (along + other_along).conjugate()).real >= 0
                if is_behind:
                    yield seat, other

    def _touch(self, one: Pose, other: Pose) -> bool:
        """Two rectangles touch unless a side of one of them parts them."""
        if self._are_ghosts:
            return False
        apart = other[0] - one[0]
        for axis in (one[1], 1j * one[1], other[1], 1j * other[1]):
            turned = one[1] / axis, other[1] / axis
            spans_m = sum(
                abs(t.real) * self._length_m + abs(t.imag) * self._width_m for t in turned
            )
            if abs((apart / axis).real) > spans_m / 2 + TOUCHING_LENGTHS * self._length_m:
                return False
        return True
