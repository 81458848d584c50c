"""Turns any discipline's measures into columns, going by the unit that ends each name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from competitions.matches.selectors import SeatView


@dataclass(frozen=True)
class Measure:
    label: str
    values: list[str]


@dataclass(frozen=True)
class MeasureTable:
    labels: list[str]
    rows: list[tuple[SeatView, list[Measure]]]


def measure_table(seats: Sequence[SeatView], *, score_unit: str) -> MeasureTable:
    """Leaves out a measure that nobody has, or that only repeats the score."""
    names = dict.fromkeys(
        name
        for seat in seats
        for name, value in seat.measures.items()
        if _values(value) and not (name.endswith(f"_{score_unit}") and value == seat.score)
    )
    return MeasureTable(
        [_label(name) for name in names],
        [(seat, [_measure(name, seat.measures.get(name)) for name in names]) for seat in seats],
    )


def clock(seconds: float) -> str:
    """As a timing screen has it: 1:07.25."""
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def figure(value: float, decimals: int) -> str:
    """With at most so many decimals."""
    text = f"{value:z,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def _values(value: Any) -> list[float]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _label(name: str) -> str:
    return name.removesuffix("_s").replace("_", " ").capitalize()


def _measure(name: str, value: Any) -> Measure:
    is_time = name.endswith("_s")
    return Measure(_label(name), [clock(v) if is_time else figure(v, 1) for v in _values(value)])
