"""Lays out learning curves. Places are in per cent of a chart's width and height."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from competitions.standings.tables import Row, Standings
from racecraft.pages.charts import GRID_LINES, MAX_LINES
from racecraft.pages.measures import figure


@dataclass(frozen=True)
class Panel:
    """One venue's."""

    title: str
    paths: list[str]  # one for each name
    grid: list[tuple[str, str]]  # scores, with their heights
    table: list[tuple[int, list[float | None]]]  # ticks, with each name's score


@dataclass(frozen=True)
class Curves:
    names: Sequence[str]
    unit: str
    budget: int
    panels: list[Panel]


def curves_of_table(standings: Standings, rows: Iterable[Row], followed: set[int]) -> Curves | None:
    """The first few of these rows, among them those that the reader follows."""
    learners = [row for row in rows if row.cells and row.cells[0].curve]
    wanted = sorted(learners, key=lambda row: row.entrant_id not in followed)[:MAX_LINES]
    if not (shown := sorted(wanted, key=lambda row: row.rank)):
        return None
    panels = [
        panel_of(venue, standings.curve_ticks, [row.cells[index].curve for row in shown])
        for index, venue in enumerate(standings.venues)
    ]
    names = [row.entrant for row in shown]
    return Curves(names, standings.cell_unit, standings.curve_ticks[-1], panels)


def curve_of_run(
    name: str, venue: str, unit: str, ticks: Sequence[int], scores: Sequence[float]
) -> Curves:
    return Curves([name], unit, ticks[-1], [panel_of(venue, ticks, [scores])])


def panel_of(
    title: str, ticks: Sequence[int], curves: Sequence[Sequence[float]], up_to: float = 1
) -> Panel:
    marks = _round_marks(min(0, *map(min, curves)), max(up_to, *map(max, curves)))

    def down(score: float) -> str:
        return f"{100 * (marks[-1] - score) / (marks[-1] - marks[0]):.1f}"

    def path(curve: Sequence[float]) -> str:
        points = zip(ticks, curve, strict=False)
        # The last, empty step gives a curve of one point something to show.
        return "M" + "L".join(f"{100 * at / ticks[-1]:.1f} {down(y)}" for at, y in points) + "h0"

    return Panel(
        title,
        list(map(path, curves)),
        [(figure(mark, 2), down(mark)) for mark in marks],
        [
            (at, [curve[point] if point < len(curve) else None for curve in curves])
            for point, at in enumerate(ticks)
        ],
    )


def _round_marks(low: float, high: float) -> list[float]:
    least_step = (high - low) / GRID_LINES
    power = 10 ** math.floor(math.log10(least_step))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= least_step)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
