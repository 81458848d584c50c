"""Lays ranked tables out as plain grids, in the order that they already have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from competitions.standings.tables import Board, Row, Standings
from simulation.scoring.placings import Cell

Value = str | int | float | None

DISQUALIFIED = "Disqualified"
NO_ENTRY = "No working entry took part"


@dataclass(frozen=True)
class Team:
    name: str
    external_id: str
    usernames: tuple[str, ...]


@dataclass(frozen=True)
class Column:
    heading: str
    values: Sequence[Value]
    is_detail: bool = False  # a printed table has no room for it


@dataclass(frozen=True)
class Sheet:
    key: str  # its stage's, or empty for the overall standings
    title: str
    columns: Sequence[Column]
    entrant_ids: Sequence[int] = ()  # of its rows, if they are entrants


def sheets_of(board: Board, teams: Mapping[int, Team] | None = None) -> list[Sheet]:
    """The overall table, then each stage's, with the disqualified at the foot, then any learning
    curves. `teams`, by entrant id, adds IDs and usernames, and a row for every entrant that a
    table lacks."""
    disqualified = {out.entrant_id: out.entrant for out in board.overall.disqualified}
    notes = {row.entrant_id: row.note for row in board.overall.rows}
    notes |= dict.fromkeys(disqualified, DISQUALIFIED)
    listed = disqualified | {pk: team.name for pk, team in (teams or {}).items()}

    def sheet(key: str, title: str, table: Standings, earlier: Sequence[Standings]) -> Sheet:
        present = {row.entrant_id for row in table.rows}
        absent = {pk: name for pk, name in listed.items() if pk not in present}
        ids = [row.entrant_id for row in table.rows] + list(absent)
        names = [row.entrant for row in table.rows] + list(absent.values())
        remarks = [row.note for row in table.rows] + [notes.get(pk, NO_ENTRY) for pk in absent]
        rows = _rows_for(ids, table)
        columns = [Column("Rank", _each(rows, "rank")), Column("Entrant", names)]
        if teams is not None:
            members = [" ".join(teams[pk].usernames) for pk in ids]
            columns.append(_detail("Team ID", [teams[pk] for pk in ids], "external_id"))
            columns.append(Column("Usernames", members, is_detail=True))
        columns += _results(table, rows)
        for stage in earlier:
            then = _rows_for(ids, stage)
            columns += [
                _detail(f"{stage.title} (rank)", then, "rank"),
                _detail(f"{stage.title} ({stage.score_label.lower()})", then, "score"),
            ]
        return Sheet(key, title, [*columns, Column("Note", remarks)], ids)

    return [
        sheet("", "Overall", board.overall, board.stages[:-1]),
        *(sheet(table.stage_key, table.title, table, ()) for table in board.stages),
        *(_curves(table) for table in board.stages if table.curve_ticks),
    ]


def _curves(table: Standings) -> Sheet:
    """A row for each entrant and venue, and a column for each point."""
    lines = [
        (row, *each) for row in table.rows for each in zip(table.venues, row.cells, strict=True)
    ]
    points = (
        Column(f"{ticks} ticks ({table.cell_unit})", [cell.curve[point] for *_, cell in lines])
        for point, ticks in enumerate(table.curve_ticks)
    )
    columns = [
        Column("Entrant", [row.entrant for row, _, _ in lines]),
        Column("Venue", [venue for _, venue, _ in lines]),
        *points,
    ]
    return Sheet(f"{table.stage_key}-curves", f"{table.title}, learning curves", columns)


def _results(table: Standings, rows: Sequence[Row | None]) -> list[Column]:
    label = table.score_label
    columns = [Column(label, _each(rows, "score")), *_figures(rows)]
    details = [
        _detail("Rank low", rows, "rank_low"),
        _detail("Rank high", rows, "rank_high"),
        _detail(f"{label} low", rows, "score_low"),
        _detail(f"{label} high", rows, "score_high"),
        _detail("Tie-break", rows, "tie_break"),
        _detail("Version", rows, "version"),
        Column("Baseline", ["yes" if row and row.is_baseline else "no" for row in rows], True),
    ]
    for index, venue in enumerate(table.venues):
        cells = [row.cells[index] if row and row.cells else None for row in rows]
        columns.append(Column(f"{venue} ({table.cell_unit})", _each(cells, "score")))
        details.append(_detail(f"{venue}: failed runs", cells, "failures"))
        details += [
            Column(f"{venue}: {column.heading.lower()}", column.values, is_detail=True)
            for column in _figures(cells)
        ]
    return columns + details


def _figures(items: Sequence[Row | Cell | None]) -> list[Column]:
    each = [{f.label: f.value for f in item.figures} if item else {} for item in items]
    labels = dict.fromkeys(label for figures in each for label in figures)
    return [Column(label, [figures.get(label) for figures in each]) for label in labels]


def _rows_for(entrant_ids: Sequence[int], table: Standings) -> list[Row | None]:
    by_entrant = {row.entrant_id: row for row in table.rows}
    return [by_entrant.get(pk) for pk in entrant_ids]


def _each(items: Sequence[object], name: str) -> list[Value]:
    return [getattr(item, name) if item else None for item in items]


def _detail(heading: str, items: Sequence[object], name: str) -> Column:
    return Column(heading, _each(items, name), is_detail=True)
