"""Named parameters as one vector, and the box in which an optimizer may move them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput

Vector = NDArray[np.float64]
Named = Mapping[str, Any]  # numbers, and lists or arrays of them

DIGITS = 5  # an entry holds its parameters as text, and must hold just those that were tried


def flattened(named: Named) -> Vector:
    return np.concatenate([np.ravel(np.asarray(value, np.float64)) for value in named.values()])


def by_name(vector: Vector, like: Named) -> dict[str, Vector]:
    """Cut into the shapes of `like`. The last may be a list of another length."""
    ends = np.cumsum([np.size(value) for value in like.values()])
    parts = zip(like.items(), np.split(vector, ends[:-1]), strict=True)
    return {
        name: part.reshape((-1, *np.shape(value)[1:]) if np.ndim(value) else ())
        for (name, value), part in parts
    }


@dataclass(frozen=True)
class Space:
    """Optimizers of real vectors work in the unit cube, with a side for each number that has a
    range. The other numbers keep their values."""

    values: Vector  # of all the parameters, where the search starts
    free: NDArray[np.intp]  # which of them move
    low: Vector
    high: Vector
    step: Vector  # 0 where any value will do

    @classmethod
    def of(cls, parameters: Named, ranges: Named) -> "Space":
        """A range is (low, high) or (low, high, step). That of a list holds for each number."""
        if not isinstance(ranges, Mapping) or not ranges:
            raise BadInput('RANGES must be a dict such as {"top_speed": (100, 300)}.')
        if unknown := [name for name in ranges if name not in parameters]:
            raise BadInput(
                f"RANGES names {unknown[0]!r}, which is no parameter. "
                f"Choose from: {', '.join(parameters)}."
            )
        rows = [
            _checked(name, ranges[name]) if name in ranges else (math.nan,) * 3
            for name in parameters
        ]
        table = np.repeat(rows, [np.size(value) for value in parameters.values()], axis=0)
        free = np.flatnonzero(~np.isnan(table[:, 0]))
        return cls(flattened(parameters), free, *table[free].T)

    @property
    def dimensions(self) -> int:
        return len(self.free)

    @property
    def levels(self) -> NDArray[np.int64]:
        """How many values each side has, or 0 for any."""
        with np.errstate(divide="ignore"):
            counts = np.floor((self.high - self.low) / self.step + 1e-9) + 1
        return np.where(self.step > 0, counts, 0).astype(np.int64)

    @property
    def start(self) -> Vector:
        """`values`, as a point of the cube."""
        return self.point(self.values[self.free])

    def point(self, free_values: Vector) -> Vector:
        beyond, levels = free_values - self.low, self.levels
        with np.errstate(divide="ignore", invalid="ignore"):
            stepped = (np.round(beyond / self.step) + 0.5) / levels
        return np.clip(np.where(levels, stepped, beyond / (self.high - self.low)), 0, 1)

    def vector(self, point: Vector) -> Vector:
        """All the parameters, or a row of them for each of many points. Each step of a side has
        an equal share of it."""
        point, levels = np.clip(point, 0, 1), self.levels
        steps = np.minimum(np.floor(point * levels), levels - 1)
        stepped = np.round(self.low + steps * self.step, 12)
        span = self.high - self.low
        scale = 10.0 ** np.maximum(DIGITS - np.ceil(np.log10(span)), 0)
        smooth = np.round((self.low + point * span) * scale) / scale
        vector = np.tile(self.values, (*point.shape[:-1], 1))
        vector[..., self.free] = np.where(levels, stepped, np.clip(smooth, self.low, self.high))
        return vector


def _checked(name: str, given: Any) -> tuple[float, ...]:
    fits = isinstance(given, tuple | list) and len(given) in {2, 3}
    if not (fits and all(isinstance(each, Real) and math.isfinite(each) for each in given)):
        raise BadInput(f"The range of {name} must be (low, high) or (low, high, step), in numbers.")
    low, high, step = map(float, (*given, 0)[:3])
    if not low < high:
        raise BadInput(f"The range of {name} must go from low to high, not {low:g} to {high:g}.")
    if not 0 <= step <= high - low:
        raise BadInput(f"The step of {name} must be from 0 to {high - low:g}, not {step:g}.")
    return low, high, step
