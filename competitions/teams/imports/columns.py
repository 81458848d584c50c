"""Finds a table's header, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from competitions.teams.imports.headings import Role, meaning_of
from simulation.files.tables import Row

LEADING_ROWS = 50  # in which the header must stand
_LOOKS_LIKE = {
    Role.EMAIL: re.compile(r"[^@]{1,200}@[^@\s.]+\.\S+"),
    Role.ID: re.compile(r"#?[A-Za-z]{0,4}\d[\w-]{2,}"),
    Role.NAME: re.compile(r"[^\d@]+"),
}


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: Sequence[Row]
    columns: dict[Role, int]  # from 0

    @property
    def width(self) -> int:
        return max(row.width for row in [*self.body, *filter(None, [self.header])])


def likeness_to_roster(rows: Sequence[Row]) -> tuple[int, int]:
    """Higher for the right separator, or the right sheet."""
    leading = rows[:LEADING_ROWS]
    return max(map(_known_headings, leading), default=0), _usual_width(leading)


def layout_of(rows: Sequence[Row]) -> Layout:
    leading = rows[:LEADING_ROWS]
    header = max(leading, key=lambda row: (_known_headings(row), _is_wordy(row) * row.width))
    if _known_headings(header) < 2:
        # A lone known word may be a title or a name. The first row of full width is safer.
        usual = _usual_width(leading)
        header = next(row for row in leading if row.width >= usual)
    start = rows.index(header)
    if _known_headings(header) < 2 and not _is_wordy(header):
        return Layout(None, rows[start:], _by_content(rows[start:], {}, list(_LOOKS_LIKE)))
    body = rows[start + 1 :]
    named = _by_heading(header, body)
    return Layout(header, body, _by_content(body, named, [Role.EMAIL] if named else [*_LOOKS_LIKE]))


def _known_headings(row: Row) -> int:
    return len({meaning[0] for cell in row.cells[:100] if (meaning := meaning_of(cell))})


def _is_wordy(row: Row) -> bool:
    """As a header is, and no row with an ID or an address."""
    telling = _LOOKS_LIKE[Role.ID], _LOOKS_LIKE[Role.EMAIL]
    return not any(look.fullmatch(row.cell(at)) for at in range(row.width) for look in telling)


def _usual_width(rows: Sequence[Row]) -> int:
    return median_high(row.width for row in rows) if rows else 0


def _by_heading(header: Row, body: Sequence[Row]) -> dict[Role, int]:
    """An empty column is passed over: Moodle exports "ID number" even where nobody has one."""
    meanings = sorted(
        (meaning, column)
        for column, heading in enumerate(header.cells)
        if (meaning := meaning_of(heading)) and any(row.cell(column) for row in body)
    )
    columns = {role: column for (role, _), column in reversed(meanings)}
    halves = {Role.FIRST_NAME, Role.LAST_NAME} & columns.keys()
    if len(halves) == 2:
        columns.pop(Role.NAME, None)
    elif halves:
        half = halves.pop()
        part = columns.pop(half)
        # Alone, "Nom" or "Nombre" is the whole name. Beside "Vorname", "Name" is the other half.
        whole = columns.setdefault(Role.NAME, part)
        named = [row for row in body if row.cell(part)]
        if 2 * sum(row.cell(part) in row.cell(whole) for row in named) < len(named):
            other = Role.LAST_NAME if half == Role.FIRST_NAME else Role.FIRST_NAME
            columns |= {half: part, other: columns.pop(Role.NAME)}
    return columns


def _by_content(body: Sequence[Row], known: dict[Role, int], roles: list[Role]) -> dict[Role, int]:
    columns, sample = dict(known), body[:LEADING_ROWS]
    for role in roles:
        for column in range(max((row.width for row in sample), default=0)):
            cells = [cell for row in sample if (cell := row.cell(column))]
            fitting = sum(bool(_LOOKS_LIKE[role].fullmatch(cell)) for cell in cells)
            if column not in columns.values() and fitting and 2 * fitting >= len(cells):
                columns.setdefault(role, column)
    return columns
