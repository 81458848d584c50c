"""Lays out the chart of rank over time. Places are in per cent of its width and height."""

from collections.abc import Sequence
from dataclasses import dataclass

from competitions.standings.history import Moment

MAX_LINES = 6  # as many as site/boards.css tells apart
GRID_LINES = 5


@dataclass(frozen=True)
class Line:
    name: str
    path: str
    dots: list[tuple[str, str]]  # where its rank changed
    first: int
    best: int
    last: int


@dataclass(frozen=True)
class RankChart:
    names: Sequence[str]
    moments: Sequence[Moment]
    lines: list[Line]
    grid: list[tuple[int, str]]  # ranks, with their heights


def rank_chart(names: Sequence[str], moments: Sequence[Moment]) -> RankChart:
    """A rank holds until the next moment, so lines are steps. The best rank is at the top."""
    ranks = [rank for moment in moments for rank in moment.ranks if rank]
    top, depth = min(ranks), max(max(ranks) - min(ranks), 1)
    start, span = moments[0].at, moments[-1].at - moments[0].at

    def across(moment: Moment) -> str:
        return f"{100 * ((moment.at - start) / span) if span else 50:.1f}"

    def down(rank: int) -> str:
        return f"{100 * (rank - top) / depth:.1f}"

    def line(index: int) -> Line | None:
        steps, dots, held, before = [], [], [], None
        for moment in moments:
            x, rank = across(moment), moment.ranks[index]
            if before:
                steps.append(f"H{x}")
            if rank and rank != before:
                steps.append(f"V{down(rank)}" if before else f"M{x} {down(rank)}")
                dots.append((x, down(rank)))
                held.append(rank)
            before = rank
        path = "".join(steps)
        return Line(names[index], path, dots, held[0], min(held), held[-1]) if held else None

    marks = sorted({top + round(depth * n / (GRID_LINES - 1)) for n in range(GRID_LINES)})
    lines = [each for each in map(line, range(len(names))) if each]
    return RankChart(names, moments, lines, [(rank, down(rank)) for rank in marks])
