"""Figures beside their targets."""

import operator
import os
from contextlib import contextmanager
from dataclasses import dataclass

_COMPARISONS = {">=": operator.ge, "<=": operator.le}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: tuple[str, float] | None = None

    @property
    def is_missed(self):
        return bool(self.target) and not _COMPARISONS[self.target[0]](self.value, self.target[1])

    def __str__(self):
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        target = f"target {self.target[0]} {self.target[1]:g}" if self.target else ""
        line = f"{self.name:<62} {value:>10} {self.unit:<12} {target}"
        return f"{line}  MISSED" if self.is_missed else line.rstrip()


@contextmanager
def on_cores(count):
    """Keep this process, and all that it starts, to so many cores."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
