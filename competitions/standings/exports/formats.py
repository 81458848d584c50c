"""Writes sheets as CSV, xlsx or LaTeX. In each, users' text stays text."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import cast

from django.core.cache import caches
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from competitions.hashing import hashed
from competitions.standings.exports.sheets import Column, Sheet, Value
from simulation.files.formulas import defused

_MAX_TAB_NAME = 31
_KEPT_S = 600
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_LATEX = str.maketrans(
    {special: "\\" + special for special in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # These would join their neighbours as dashes or other ligatures.
        "-": "-{}",
        "`": "{}`",
    }
)


def file_of(
    sheets: Sequence[Sheet], name: str, suffix: str, stage_key: str = ""
) -> tuple[str, bytes] | None:
    """Its name and bytes. A workbook holds every table, and the other formats hold one."""
    if suffix == "xlsx":
        return f"{name}.xlsx", _remembered_xlsx(sheets)
    write = {"csv": as_csv, "tex": as_latex}.get(suffix)
    sheet = {sheet.key: sheet for sheet in sheets}.get(stage_key)
    if not write or not sheet:
        return None
    return f"{name}-{stage_key}.{suffix}" if stage_key else f"{name}.{suffix}", write(sheet)


def as_csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(_lines(sheet.columns, defused))
    # Without the byte order mark, Excel takes the file for the local code page.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(sheets: Sequence[Sheet]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for number, sheet in enumerate(sheets):
            tab = book.add_worksheet(_tab_name(number, sheet))
            for row, line in enumerate(_lines(sheet.columns)):
                for column, value in enumerate(line):
                    # `write` would make formulas and links of some strings.
                    write = tab.write_string if isinstance(value, str) else tab.write_number
                    if value not in (None, ""):
                        write(row, column, value, None if row else bold)
            tab.freeze_panes(1, 2)
            tab.autofit()
    return file.getvalue()


def as_latex(sheet: Sheet) -> bytes:
    columns = [c for c in sheet.columns if not c.is_detail and any(v != "" for v in c.values)]
    alignment = "".join("l" if str in map(type, c.values) else "r" for c in columns)
    heading, *rows = (" & ".join(map(_typeset, line)) + r" \\" for line in _lines(columns))
    lines = [
        r"% Needs \usepackage{booktabs}",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        heading,
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _remembered_xlsx(sheets: Sequence[Sheet]) -> bytes:
    """A large one takes longer to write than any page, and is the same until its values change."""
    key = f"workbook/{hashed(json.dumps(sheets, default=vars))}"
    return cast(bytes, caches["default"].get_or_set(key, lambda: as_xlsx(sheets), _KEPT_S))


def _lines(
    columns: Sequence[Column], escape: Callable[[str], str] = str
) -> Iterator[tuple[Value, ...]]:
    """The headings, then the rows, with no line breaks or control characters in a cell."""

    @cache  # most texts come many times
    def tidy(text: str) -> str:
        return escape(_BLANKS.sub(" ", text).strip())

    cells = (
        [tidy(value) if isinstance(value, str) else value for value in (c.heading, *c.values)]
        for c in columns
    )
    return zip(*cells, strict=True)


def _tab_name(number: int, sheet: Sheet) -> str:
    """Excel wants them short, distinct and free of some punctuation."""
    name = f"{number}. {sheet.title}" if sheet.key else sheet.title
    return re.sub(r"[][:*?/\\']", "", name)[:_MAX_TAB_NAME]


def _typeset(value: Value) -> str:
    if value is None:
        return "--"
    if isinstance(value, str):
        return value.translate(_LATEX)
    return f"{value:.2f}".replace("-", "$-$") if isinstance(value, float) else str(value)
