"""Builds and compares boards. It needs no Django, so that an archive is checked by it too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from competitions.standings.tables import Board, Row, Standings
from simulation.scoring.placings import Placing


@dataclass(frozen=True)
class Move:
    """An entrant whose rank or score differs between two tables. None where it has no row."""

    entrant: str
    before: Row | None
    after: Row | None
    score_labels: tuple[str, str]

    @property
    def sides(self) -> list[tuple[Row | None, str]]:
        return list(zip((self.before, self.after), self.score_labels, strict=True))


@dataclass(frozen=True)
class Names:
    """Whose an entry is."""

    entrant: str
    entrant_id: int
    version: int
    is_baseline: bool


def row_from(placing: Placing, names: Names) -> Row:
    return Row(
        rank=placing.rank,
        rank_low=placing.rank_low,
        rank_high=placing.rank_high,
        entrant=names.entrant,
        entrant_id=names.entrant_id,
        entry_id=placing.competitor,
        version=names.version,
        is_baseline=names.is_baseline,
        score=placing.score,
        score_low=placing.score_low,
        score_high=placing.score_high,
        cells=placing.cells,
        tie_break=placing.tie_break,
        figures=placing.figures,
    )


def board_from(tables: Sequence[Standings], *, is_final: bool) -> Board:
    """The last stage's rows, and behind them those who went out in each stage before it."""
    rows = list(tables[-1].rows)
    for earlier in reversed(tables[:-1]):
        went_on = {row.entrant_id for row in rows}
        best_rank = len(rows) + 1
        shared: dict[int, int] = {}  # those who were level in their stage stay level
        for row in earlier.rows:
            if row.entrant_id not in went_on:
                rank = shared.setdefault(row.rank, len(rows) + 1)
                rows.append(_gone_out(row, earlier, rank, best_rank))
    return Board(replace(tables[-1], rows=tuple(rows)), tuple(tables), is_final)


def moves(before: Standings, after: Standings) -> list[Move]:
    """In the new order. Scores are compared only within one stage."""
    old, new = ({row.entrant_id: row for row in table.rows} for table in (before, after))

    def result(row: Row | None) -> tuple[int, float | None] | None:
        return (row.rank, row.score if before.stage_id == after.stage_id else None) if row else None

    return [
        Move(row.entrant, old.get(pk), new.get(pk), (before.score_label, after.score_label))
        for pk, row in (new | old).items()
        if result(old.get(pk)) != result(new.get(pk))
    ]


def _gone_out(row: Row, stage: Standings, rank: int, best_rank: int) -> Row:
    return replace(
        row,
        rank=rank,
        rank_low=min(max(row.rank_low, best_rank), rank),
        rank_high=max(row.rank_high, rank),
        score=None,
        score_low=None,
        score_high=None,
        cells=(),
        figures=(),
        note=f"Out after {stage.title}",
    )
