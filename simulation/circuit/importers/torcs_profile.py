"""Heights and banking along a TORCS track. Each edge of the road follows a cubic of its own."""

import math
from dataclasses import dataclass

from simulation.circuit.importers.torcs_params import Params
from simulation.portable_math import atan2, sin_cos

_SIDES = ("left", "right")

Pair = tuple[float, float]  # left, right


def is_spline(segment: Params) -> bool:
    return segment.text("profil", "spline") == "spline"


@dataclass
class Profile:
    """Holds what carries on from one segment to the next."""

    width_m: float
    heights_m: Pair = (0.0, 0.0)
    slopes: Pair = (0.0, 0.0)
    grade: float | None = None

    def advance(self, segment: Params, length_m: float, pieces: int) -> list[Pair]:
        """The heights of the edges at the ends of a segment's pieces."""
        starts = _edges(segment, "z start", self.heights_m)
        ends = _edges(segment, "z end", self.heights_m)
        if "grade" in segment.values:
            self.grade = segment.number("grade", 0)
        start_m, end_m = _middle(starts), _middle(ends)
        if self.grade is not None and "z end" not in segment.values:
            end_m = start_m + length_m * self.grade
        starts = self._banked(segment, "banking start", start_m, starts)
        ends = self._banked(segment, "banking end", end_m, ends)

        if is_spline(segment):
            first = _edges(segment, "profil start tangent", self.slopes)
            last = _edges(segment, "profil end tangent", self.slopes)
        else:
            first = last = ((ends[0] - starts[0]) / length_m, (ends[1] - starts[1]) / length_m)
        self.heights_m, self.slopes = ends, last
        left, right = (
            _cubic(starts[side], ends[side], first[side] * length_m, last[side] * length_m, pieces)
            for side in range(2)
        )
        return list(zip(left, right, strict=True))

    def height_and_bank(self, edges: Pair) -> tuple[float, float]:
        return _middle(edges), math.degrees(atan2(edges[1] - edges[0], self.width_m))

    def _banked(self, segment: Params, name: str, middle_m: float, edges: Pair) -> Pair:
        rise_m = edges[0] - edges[1]
        if name in segment.values:
            sin, cos = sin_cos(segment.number(name, 0))
            rise_m = self.width_m * sin / max(abs(cos), 1e-9)
        return middle_m + rise_m / 2, middle_m - rise_m / 2


def _edges(segment: Params, name: str, before: Pair) -> Pair:
    left, right = (
        segment.number(name, segment.number(f"{name} {side}", carried))
        for side, carried in zip(_SIDES, before, strict=True)
    )
    return left, right


def _middle(edges: Pair) -> float:
    return (edges[0] + edges[1]) / 2


def _cubic(start: float, end: float, first: float, last: float, pieces: int) -> list[float]:
    """From `start` to `end`, rising at the rates `first` and `last` there."""
    square, cube = 3 * (end - start) - 2 * first - last, 2 * (start - end) + first + last
    shares = (piece / pieces for piece in range(pieces + 1))
    return [start + t * (first + t * (square + t * cube)) for t in shares]
