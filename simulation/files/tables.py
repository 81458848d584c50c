"""Tables of text, from a workbook or from a file with separators, whatever its name says."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from simulation.errors import BadInput
from simulation.files.archives import is_zip, members_of
from simulation.files.text import ENCODINGS, USUAL, guessed_text
from simulation.names import megabytes

MAX_LINES = 200_000
MAX_COLUMNS = 500
MAX_CELL_CHARS = 300  # that are read: past every limit on a value, and short enough to show
MAX_UNPACKED_BYTES = 50 * 2**20
WORKBOOK_TIMEOUT_S = 10

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = (b"[Content_Types].xml", b"mimetypeapplication/vnd.oasis")
_SAMPLE_CHARS, _SAMPLE_ROWS = 100_000, 200  # that show the separator; too few for csv to refuse
_BLANK = " \t\n,;|\xa0"
_HINT_FOR_EXCEL = re.compile(r'(?i)"?sep=(.)"?[,;]*(?=\n)')


class NoTable(BadInput):
    """A file of quite another kind."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip()[:MAX_CELL_CHARS] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """Up to its last filled cell."""
        return next((at for at in range(len(self.cells), 0, -1) if self.cells[at - 1].strip()), 0)


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # none is empty
    sheet: str = ""  # of a workbook
    separator: str = "\t"
    encoding: str = ""  # if it had to be guessed or named


Likeness = Callable[[Sequence[Row]], tuple[int, ...]]


def is_workbook(data: bytes) -> bool:
    has_parts = is_zip(data) and any(part in data for part in _WORKBOOK_PARTS)
    return has_parts or data.startswith(_OLD_EXCEL)


def read_tables(
    data: bytes, separators: str, likeness: Likeness, encoding: str = ""
) -> list[Table]:
    """Those that are not empty. The first rows' `likeness` is highest for the right separator."""
    if is_zip(data) or is_workbook(data):
        tables = _sheets(data)
    else:
        text, guess = guessed_text(data, ["ascii", encoding] if encoding else USUAL)
        if not guess or text.lstrip().startswith(("%PDF", "<", "{\\rtf")):
            raise NoTable("That file is not a table.")
        guess = guess if guess in ENCODINGS and not data.isascii() else ""
        tables = [replace(_separated(text, separators, likeness), encoding=guess)]
    return [_spread(table, separators, likeness) for table in tables if table.rows]


def cells_of(line: str, separator: str) -> list[str]:
    return next(_reader([line], separator))


def _sheets(data: bytes) -> list[Table]:
    if is_zip(data) and sum(member.size for member in members_of(data)) > MAX_UNPACKED_BYTES:
        raise BadInput(f"The workbook unpacks to more than {megabytes(MAX_UNPACKED_BYTES)}.")
    try:
        reading = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("workbooks.py")],
            input=data,
            capture_output=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # or NumPy reserves memory by the core
            timeout=WORKBOOK_TIMEOUT_S,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise BadInput(
            "That file cannot be read as a workbook: it is of another kind, damaged, locked with a "
            "password, or has cells far outside its table. Save the table as CSV."
        ) from error
    sheets = json.loads(reading.stdout)
    return [Table([Row(*row) for row in rows], name) for name, rows in sheets.items()]


def _separated(text: str, separators: str, likeness: Likeness) -> Table:
    text = text.rstrip(_BLANK)  # a spreadsheet may save every row that was ever formatted
    if text.count("\n") >= MAX_LINES:
        raise BadInput(f"It has over {MAX_LINES:,} lines.")
    if hint := _HINT_FOR_EXCEL.match(text):
        text = text[hint.end() :]

    def fit(separator: str) -> tuple[int, ...]:
        rows = _rows(text[:_SAMPLE_CHARS], separator, is_sample=True)
        return likeness(list(islice(rows, _SAMPLE_ROWS)))

    separator = max(separators, key=fit)
    return Table(list(_rows(text, separator)), separator=separator)


def _spread(table: Table, separators: str, likeness: Likeness) -> Table:
    """A spreadsheet that expects another separator puts each whole line into its first column,
    and so does a table that is pasted with spaces between its columns."""
    if any(any(row.cells[1:]) or "\n" in row.cells[0] for row in table.rows):
        return table
    text = "\n".join(row.cells[0] for row in table.rows)
    spread = _separated(re.sub(" {2,}", "\t", text), separators, likeness)
    if likeness(spread.rows[:_SAMPLE_ROWS]) <= likeness(table.rows[:_SAMPLE_ROWS]):
        return table
    rows = [Row(table.rows[line - 1].line, cells) for line, cells in spread.rows]
    return replace(table, rows=rows, separator=spread.separator)


def _reader(lines: list[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(text: str, separator: str, *, is_sample: bool = False) -> Iterator[Row]:
    lines = io.StringIO(text.replace("\t", " ") if separator == " " else text).readlines()
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for cells in reader:
            if not is_sample and reader.line_num > start + 1:
                # Within a line a stray quotation mark is harmless, but here it would swallow rows.
                next(_reader(lines[start : reader.line_num], separator, strict=True))
            if not is_sample and len(cells) > MAX_COLUMNS:
                raise BadInput(f"Line {start + 1} has more than {MAX_COLUMNS} columns.")
            if "".join(cells).strip(_BLANK):
                yield Row(start + 1, cells[: MAX_COLUMNS + 1])
            start = reader.line_num
    except csv.Error as error:
        raise BadInput(
            f"Line {start + 1} has a stray quotation mark, or is far too long."
        ) from error
