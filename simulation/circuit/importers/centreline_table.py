"""Reads the points of a centreline from a table, as scripts and spreadsheets save one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.importers.centreline_columns import Columns, columns_named
from simulation.errors import BadInput
from simulation.files.numbers import decimal_mark, is_ambiguous, is_number, number_in
from simulation.files.tables import NoTable, Row, Table, cells_of, read_tables
from simulation.files.text import plain

MAX_VALUE_M = 1e8  # room for a national grid's coordinates
_LEADING_ROWS = 200  # in which the header and the first points must stand
_TELLING_ROWS = 5000  # that show the decimal mark
_LONGEST_HEADER = 5000
_MOST_CELLS = 50  # of a row, that show whether it is a point
_SEPARATORS = "\t;|, "

_UNNAMED = {2: ("x", "y"), 3: ("x", "y", "width"), 4: ("x", "y", "right", "left")}
_EXPECTED = "x, y and width, or x, y, right width and left width"

_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A|#+$)")  # a spreadsheet's #REF! is no comment
_FIGURE = re.compile(r"[-+.,]*\d|#")
_SUMMARY = re.compile(r"(?i)(grand )?(totale?|sum|summe|somme|gesamt|average|mean|min|max):?")


class NoTrack(BadInput):
    """A file that is of no kind that we read."""


@dataclass(frozen=True)
class Points:
    """In metres, a value for each point."""

    lines: NDArray[np.int64]
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    z: NDArray[np.float64]
    left: NDArray[np.float64]
    right: NDArray[np.float64]


def read_points(data: bytes, *, needs_widths: bool = True) -> Points:
    """Widths that are neither needed nor given are zero."""
    table = _table_of_points(data)
    first, columns, count = _layout(table)
    has_widths = {"left", "right"} <= columns.keys() or {"width", "half"} & columns.keys()
    if needs_widths and not has_widths:
        line = table.rows[max(first - 1, 0)].line
        raise BadInput(f"Line {line}: the road's width is missing. Name the columns {_EXPECTED}.")
    return _points(list(_body(table.rows, first, count)), columns)


def _table_of_points(data: bytes) -> Table:
    try:
        tables = read_tables(data, _SEPARATORS, _likeness)
    except NoTable:
        tables = []
    tables = [table for table in tables if _likeness(table.rows)[0]]
    if not tables:
        raise NoTrack(
            "It is not a track. Give a TORCS track (.xml), a zip of one, a plan (.toml), or a "
            f"centreline (.csv) whose rows are {_EXPECTED}."
        )
    if len(tables) > 1:
        raise BadInput(
            f"The sheets {tables[0].sheet!r} and {tables[1].sheet!r} could both be the track. "
            "Save the right one as CSV."
        )
    return tables[0]


def _likeness(rows: Sequence[Row]) -> tuple[int, int]:
    """How many are points, and how few of their cells are anything but numbers."""
    leading = (_values(row.cells[:_MOST_CELLS]) for row in rows[:_LEADING_ROWS])
    points = list(filter(_is_point, leading))
    return len(points), -sum(not is_number(cell) for cells in points for cell in cells if cell)


def _tidied(cells: list[str]) -> list[str]:
    cells = [plain(cell).strip(' \t\n"') for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _values(cells: list[str]) -> list[str]:
    """Up to a comment."""
    for place, cell in enumerate(cells):
        if "#" in cell and (comment := _COMMENT.search(cell)):
            return _tidied([*cells[:place], cell[: comment.start()]])
    return _tidied(cells)


def _is_point(cells: list[str]) -> bool:
    return sum(map(is_number, cells)) >= 2


def _layout(table: Table) -> tuple[int, Columns, int]:
    """The index of the first row of points, the columns that matter, and how many there are."""
    leading = table.rows[:_LEADING_ROWS]
    for index, row in enumerate(leading):
        for names in _as_header(row, table.separator):
            if columns := columns_named(names, row.line):
                below = leading[index + 1].cells if leading[index + 1 :] else []
                if below and not any(map(_FIGURE.match, below := _tidied(below))):
                    units = zip_longest(names, below, fillvalue="")
                    converted = columns_named([f"{name} {unit}" for name, unit in units], row.line)
                    if converted.keys() == columns.keys():
                        return index + 2, converted, len(names)
                return index + 1, columns, len(names)
    rows = [_values(row.cells) for row in leading]
    first = next(index for index, cells in enumerate(rows) if _is_point(cells))
    count = len(rows[first])
    # pandas heads unnamed columns 0, 1, 2 and so on, and its index column with nothing.
    skipped = int(not rows[first][0])
    headed = count - skipped
    if headed in _UNNAMED and rows[first][skipped:] == [str(place) for place in range(headed)]:
        return first + 1, _unnamed(rows[first + 1 :], headed, skipped), count
    for row, values in zip(leading[:first], rows, strict=False):
        if len(_tidied(row.cells)) == count and (table.separator != " " or values):
            raise BadInput(f"Line {row.line}: name the columns {_EXPECTED}.")
    if count not in _UNNAMED:
        raise BadInput(
            f"Line {leading[first].line} has {count} values. With no header, they must be "
            f"{_EXPECTED}."
        )
    return first, _unnamed(rows, count, 0), count


def _as_header(row: Row, separator: str) -> Iterator[list[str]]:
    """NumPy writes a header as it is given, whatever separates the values."""
    names = [row.cell(column) for column in range(len(row.cells))]
    line = " ".join(separator.join(names).lstrip("#%/ ")[:_LONGEST_HEADER].splitlines())
    for each in (separator, *_SEPARATORS.replace(separator, "")):
        cells = _tidied(names if each == separator != " " else cells_of(line, each))
        is_prose = each == " " and any(cell.endswith((",", ".", ":")) for cell in cells)
        if not is_prose:
            yield cells


def _unnamed(rows: list[list[str]], count: int, skipped: int) -> Columns:
    thirds = (cells[skipped + 2] for cells in rows if len(cells) == skipped + count)
    if count == 4 and all(set(cell) <= set("0.,") for cell in thirds):
        raise BadInput(
            f"Column {skipped + 3} is all zeros, like a height. Name the columns {_EXPECTED}."
        )
    return {role: (place, 1.0) for place, role in enumerate(_UNNAMED[count], skipped)}


def _body(rows: list[Row], first: int, count: int) -> Iterator[Row]:
    """Without a header that is repeated, a row of sums, or words after the last point."""
    headers = {tuple(row.cells) for row in rows[:first] if not _is_point(_values(row.cells))}
    last = len(rows)
    while last > first and not any(map(_FIGURE.match, _values(rows[last - 1].cells))):
        last -= 1
    for row in rows[first:last]:
        cells = _values(row.cells)
        if not cells or tuple(row.cells) in headers or _SUMMARY.fullmatch(cells[0]):
            continue
        if len(cells) > count:
            raise BadInput(
                f"Line {row.line} has {len(cells)} values for {count} columns. With decimal "
                "commas, separate the values by semicolons."
            )
        yield Row(row.line, cells)


def _points(rows: list[Row], columns: Columns) -> Points:
    lines = [row.line for row in rows]
    texts = {role: [row.cell(place) for row in rows] for role, (place, _) in columns.items()}
    marks = {role: decimal_mark(column[:_TELLING_ROWS]) for role, column in texts.items()}
    usual = max(marks.values(), key=lambda mark: bool(mark) * [*marks.values()].count(mark))
    values = {}
    for role, column in texts.items():
        mark, unit = marks[role] or usual or _only_mark(role, column, lines), columns[role][1]
        cells = zip(column, lines, strict=True)
        values[role] = unit * np.array([_number(*cell, role, mark) for cell in cells])
    zeros = np.zeros(len(rows))
    if "left" in values and "right" in values:
        left, right = values["left"], values["right"]
    else:
        left = right = values["width"] / 2 if "width" in values else values.get("half", zeros)
    return Points(np.array(lines), values["x"], values["y"], values.get("z", zeros), left, right)


def _only_mark(role: str, column: list[str], lines: list[int]) -> str:
    """Where each mark has three digits after it. Three decimals would be in all of a column."""
    marked = (cell for cell in zip(column, lines, strict=True) if is_ambiguous(cell[0]))
    text, line = next(marked, ("", 0))
    if text and any(re.fullmatch(r"[-+]?[1-9]\d{0,2}", each) for each in column):
        raise BadInput(
            f"Line {line}: {role} is {text!r}, which could have decimals or thousands. "
            "Save the numbers without a thousands separator."
        )
    return "," if "," in text else "."


def _number(text: str, line: int, role: str, mark: str) -> float:
    value = number_in(text, mark)
    if value is None or not abs(value) <= MAX_VALUE_M:
        raise BadInput(f"Line {line}: {role} must be a number like 12{mark}5, not {text[:40]!r}.")
    return value
