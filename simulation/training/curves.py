"""Learning curves, as a table and as a picture."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from simulation.files.formulas import defused

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANEL_INCHES = (6.4, 4.2)
DOTS_PER_INCH = 130
LINEAR_RANGE = 4  # values that differ by a larger factor get a logarithmic axis


@dataclass(frozen=True)
class Column:
    name: str  # in the table
    values: Sequence[float]  # NaN where there is none
    label: str = ""  # in the picture, which leaves out a column without one


@dataclass(frozen=True)
class Curve:
    venue: str
    x: Column
    columns: tuple[Column, ...]
    y_label: str
    optimum: float | None = None
    # From here up, a value stands for a race that was not finished, and would dwarf the others.
    unfinished_from: float = math.inf


def curves_as_csv(curves: Sequence[Curve]) -> bytes:
    """The curves of one run have the same columns."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([curves[0].x.name, *(c.name for c in curves[0].columns), "optimum", "venue"])
    for curve in curves:
        for row in zip(*(column.values for column in (curve.x, *curve.columns)), strict=True):
            writer.writerow([*map(_cell, (*row, curve.optimum)), defused(curve.venue)])
    return text.getvalue().encode()


def _cell(number: float | None) -> str:
    return "" if number is None or math.isnan(number) else f"{number:.12g}"


def curves_as_png(curves: Sequence[Curve], title: str, across: int = 3) -> bytes:
    picture = io.BytesIO()
    curves_as_figure(curves, title, across).savefig(picture, format="png", dpi=DOTS_PER_INCH)
    return picture.getvalue()


def curves_as_figure(curves: Sequence[Curve], title: str, across: int = 3) -> "Figure":
    """A panel for each."""
    from matplotlib.figure import Figure

    across = min(across, len(curves))
    down = math.ceil(len(curves) / across)
    figure = Figure((PANEL_INCHES[0] * across, PANEL_INCHES[1] * down), layout="constrained")
    figure.suptitle(title, fontweight="bold", parse_math=False)
    for place, curve in enumerate(curves, 1):
        _draw(figure.add_subplot(down, across, place), curve)
    return figure


def _draw(axes: "Axes", curve: Curve) -> None:
    from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullFormatter

    drawn = [column for column in curve.columns if column.label]
    places, has_unfinished = np.array(curve.x.values, float), False
    for rank, column in enumerate(drawn):
        values = np.array(column.values, float)
        # A line would break at each NaN, and one that has a value now and then would not show.
        x, y = places[~np.isnan(values)], values[~np.isnan(values)]
        y[y >= curve.unfinished_from] = np.nan
        has_unfinished |= bool(np.isnan(y).any())
        marker = "." if len(y) == 1 or np.isnan(y).any() else ""
        axes.plot(x, y, marker=marker, label=column.label, zorder=9 - rank)
    if has_unfinished:
        axes.update_datalim([(at, 0) for at in places], updatey=False)
    if curve.optimum is not None:
        label = f"Optimum, {curve.optimum:.2f}"
        axes.axhline(curve.optimum, color="black", linestyle="--", linewidth=1, label=label)
    low, high = axes.dataLim.intervaly
    if 0 < LINEAR_RANGE * low < high:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 1000 * low else (1,)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.set_title(curve.venue, parse_math=False)
    axes.set(xlabel=curve.x.label, ylabel=curve.y_label)
    axes.grid(alpha=0.3)
    note = "No point where a race was not finished" if has_unfinished else None
    axes.legend(loc="best", title=note, title_fontsize="small").set_zorder(10)
