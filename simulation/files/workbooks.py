"""A program that reads a workbook from its input, and prints each visible sheet's rows as JSON.

It is a process of its own because a file of a few bytes can name a cell so far out that the
library aborts for lack of memory.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from itertools import chain
from typing import Any

from python_calamine import (
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY_BYTES = 512 * 2**20
MAX_PRINTED = 30_000_000  # characters

Cells = list[list[Any]]


def main() -> None:
    if sys.platform == "linux":  # as every site is
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {
        sheet.name: _cells(book, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    }
    if _pads_numbers(data):
        _restore_zeros(data, sheets)
    printed = json.dumps({name: _filled(rows) for name, rows in sheets.items()})
    if len(printed) > MAX_PRINTED:  # every cell may name the same long text
        sys.exit("The workbook holds too much text.")
    print(printed)


def _cells(book: CalamineWorkbook, name: str) -> Cells:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # .ods
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    rows: Cells = sheet.to_python(skip_empty_area=False)
    # A team is often written once, in a cell merged down beside its members.
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = rows[top][column]
    return rows


def _pads_numbers(data: bytes) -> bool:
    """With a number format such as 00000, which calamine does not see."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(data)) as parts:
        return bool(re.search(rb'formatCode="00+"', parts.read("xl/styles.xml")))
    return False


def _restore_zeros(data: bytes, sheets: dict[str, Cells]) -> None:
    from openpyxl import load_workbook  # slow, and seldom needed

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for name, rows in sheets.items():
        book[name].reset_dimensions()  # some programs state them wrongly
        for cell in chain.from_iterable(book[name].iter_rows(max_row=len(rows))):
            if isinstance(cell.value, int) and set(cell.number_format) == {"0"}:
                shown = _text(float(cell.value)).zfill(len(cell.number_format))
                rows[cell.row - 1][cell.column - 1] = shown


def _filled(rows: Cells) -> list[tuple[int, list[str]]]:
    """Each with its number."""
    texts = ([_text(cell).strip() for cell in row] for row in rows)
    return [(number, row) for number, row in enumerate(texts, start=1) if any(row)]


def _text(cell: object) -> str:
    # Excel keeps 15 digits, and a longer number is written so that it shows the loss.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    main()
