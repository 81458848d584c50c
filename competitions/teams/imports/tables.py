"""Turns a roster's file into tables of text."""

from competitions.errors import Refused
from competitions.teams.details import MAX_PEOPLE
from competitions.teams.imports.columns import LEADING_ROWS, likeness_to_roster
from simulation.errors import BadInput
from simulation.files.tables import MAX_COLUMNS, NoTable, Table, read_tables
from simulation.files.text import ENCODINGS
from simulation.names import megabytes

MAX_FILE_BYTES = 5 * 2**20
MAX_ROWS = MAX_PEOPLE + LEADING_ROWS


def roster_tables(data: bytes, encoding: str = "") -> list[Table]:
    if len(data) > MAX_FILE_BYTES:
        raise _refusal(f"The file is larger than {megabytes(MAX_FILE_BYTES)}.")
    if encoding and encoding not in ENCODINGS:
        raise Refused(f"The encodings are {', '.join(ENCODINGS)}.", field="encoding")
    try:
        tables = read_tables(data, ",;\t|", likeness_to_roster, encoding)
    except NoTable as error:
        if encoding:
            message = f"The file is not in the {ENCODINGS[encoding]} encoding."
            raise Refused(message, field="encoding") from error
        raise _refusal(
            f"{error} Save the roster as CSV or as an Excel workbook (.xlsx)."
        ) from error
    except BadInput as error:
        raise _refusal(str(error)) from error
    if not tables:
        raise _refusal("The file is empty.")
    return tables


def refuse_if_oversized(table: Table) -> None:
    if len(table.rows) > MAX_ROWS:
        raise _refusal(f"The table has more than {MAX_PEOPLE:,} rows, which is the limit.")
    if any(len(row.cells) > MAX_COLUMNS for row in table.rows):
        raise _refusal(f"The table has more than {MAX_COLUMNS} columns, which is the limit.")


def _refusal(message: str) -> Refused:
    return Refused(message, field="file")
