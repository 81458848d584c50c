"""Turns a file into tables of text, whatever its name says that it is."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import chardet

from competitions.errors import Refused
from competitions.teams.details import MAX_PEOPLE
from competitions.teams.imports.columns import LEADING_ROWS, Row, likeness_to_roster
from simulation.entry.members import megabytes

MAX_FILE_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 50 * 2**20
MAX_ROWS = MAX_PEOPLE + LEADING_ROWS
MAX_COLUMNS = 500
WORKBOOK_TIMEOUT_S = 10

# What spreadsheets save text in, apart from Unicode, which needs no guessing.
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac-roman": "Mac",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = ",;\t|"
_SAMPLE = 100_000  # characters that show the separator; too few to make a cell that csv refuses
_NOT_A_ROSTER = "That file is not a table. Save the roster as CSV or as an Excel workbook (.xlsx)."


@dataclass(frozen=True)
class Table:
    sheet: str  # empty for a text file
    rows: list[Row]  # none is empty
    encoding: str = ""  # if it had to be guessed or named


def read_tables(data: bytes, encoding: str = "") -> list[Table]:
    if len(data) > MAX_FILE_BYTES:
        raise _refusal(f"The file is larger than {megabytes(MAX_FILE_BYTES)}.")
    is_workbook = data.startswith((_ZIP, _OLD_EXCEL))
    tables = _sheets(data) if is_workbook else [_text_table(data, encoding)]
    if not (tables := [table for table in tables if table.rows]):
        raise _refusal("The file is empty.")
    return tables


def refuse_if_oversized(table: Table) -> None:
    if len(table.rows) > MAX_ROWS:
        raise _refusal(f"The table has more than {MAX_PEOPLE:,} rows, which is the limit.")
    if any(len(row.cells) > MAX_COLUMNS for row in table.rows):
        raise _refusal(f"The table has more than {MAX_COLUMNS} columns, which is the limit.")


def _sheets(data: bytes) -> list[Table]:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(member.file_size for member in packed.infolist()) > MAX_UNPACKED_BYTES:
            raise _refusal(f"The workbook unpacks to more than {megabytes(MAX_UNPACKED_BYTES)}.")
    try:
        reading = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("workbooks.py")],
            input=data,
            capture_output=True,
            env=os.environ
            | {"OPENBLAS_NUM_THREADS": "1"},  # or NumPy reserves memory for every core
            timeout=WORKBOOK_TIMEOUT_S,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise _refusal(
            "That file cannot be read as a workbook: it is of another kind, damaged, locked with a "
            "password, or has cells far outside its table. Save the roster as CSV."
        ) from error
    return [
        Table(name, [Row(*row) for row in rows])
        for name, rows in json.loads(reading.stdout).items()
    ]


def _text_table(data: bytes, encoding: str) -> Table:
    if encoding and encoding not in ENCODINGS:
        raise Refused(f"The encodings are {', '.join(ENCODINGS)}.", field="encoding")
    guess = chardet.detect(
        data,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=[encoding] if encoding else [*_UNICODE, *ENCODINGS],
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if encoding and not guess:
        raise Refused(f"The file is not in the {ENCODINGS[encoding]} encoding.", field="encoding")
    if not guess or (text := data.decode(guess, "replace")).lstrip().startswith(("%PDF", "<")):
        raise _refusal(_NOT_A_ROSTER)

    def likeness(separator: str) -> tuple[int, int]:
        leading = _rows(text[:_SAMPLE], separator, strict=False)
        return likeness_to_roster(list(islice(leading, LEADING_ROWS)))

    rows = _rows(text, max(_SEPARATORS, key=likeness), strict=True)
    return Table(
        "",
        list(islice(rows, MAX_ROWS + 1)),
        guess if guess in ENCODINGS and not data.isascii() else "",
    )


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip().strip(_SEPARATORS) for cell in cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise _refusal(f"Line {line} has a stray quotation mark, or is far too long.") from error


def _refusal(message: str) -> Refused:
    return Refused(message, field="file")
