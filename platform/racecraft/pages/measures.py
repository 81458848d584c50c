"""Turns any discipline's measures into columns, going by the unit that ends each name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from competitions.matches.selectors import SeatView
from simulation.scoring.runs import LEARNING_CURVE

UNITS = ("s", "m")


@dataclass(frozen=True)
class Measure:
    label: str
    values: list[str]


@dataclass(frozen=True)
class MeasureTable:
    labels: list[str]
    rows: list[tuple[SeatView, list[Measure]]]
    stands_for_score: bool  # a column in the score's unit says the same under a better name


def measure_table(seats: Sequence[SeatView], *, score_unit: str) -> MeasureTable:
    """Leaves out a measure that nobody has, and the one that has a chart."""
    found = {name: value for seat in seats for name, value in seat.measures.items() if _all(value)}
    found.pop(LEARNING_CURVE, None)
    return MeasureTable(
        [_label(name) for name in found],
        [(seat, [_measure(name, seat.measures.get(name)) for name in found]) for seat in seats],
        any(_unit(name) == score_unit and not isinstance(found[name], list) for name in found),
    )


def clock(seconds: float) -> str:
    """As a timing screen has it: 1:07.25."""
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def figure(value: float, decimals: int) -> str:
    """With no zeros at the end of its decimals."""
    return f"{value:z,.{decimals}f}".rstrip("0").rstrip(".")


def _all(value: Any) -> list[float | str]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _unit(name: str) -> str:
    ending = name.rpartition("_")[2]
    return ending if ending in UNITS else ""


def _label(name: str) -> str:
    return name.removesuffix(f"_{_unit(name)}").replace("_", " ").capitalize()


def _measure(name: str, value: Any) -> Measure:
    return Measure(_label(name), [_written(each, _unit(name)) for each in _all(value)])


def _written(value: float | str, unit: str) -> str:
    if isinstance(value, str):
        return value.capitalize()
    if unit == "s":
        return clock(value)
    return f"{value:z,.1f} {unit}" if unit else figure(value, 2)
