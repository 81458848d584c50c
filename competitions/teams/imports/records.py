"""Reads one person from each row, undoing what exports and spreadsheets do to the values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from competitions.errors import Refused
from competitions.teams.details import Details, checked
from competitions.teams.imports.columns import Layout
from competitions.teams.imports.headings import Role
from simulation.files.tables import Row
from simulation.files.text import joined
from simulation.names import one_line

_NOTHING = re.compile(r"[-\u2013\u2014]*|[Nn]/[Aa]|NULL|No groups?")
_CANVAS_ROWS = ("points possible", "student, test")
_TOTAL = re.compile(r"(grand )?(total|summe|gesamt)\b\D{0,20}\d*", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|#+)")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]+")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|phd)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Record:
    line: int
    details: Details
    problem: str = ""


def records_in(layout: Layout) -> Iterator[Record]:
    for row in layout.body:
        cells = {role: _cell(row, column) for role, column in layout.columns.items()}
        if not any(cells.values()) or _is_furniture(row, layout):
            continue
        details = _details(cells)
        try:
            _refuse_if_damaged(row, layout, cells)
            yield Record(row.line, checked(details))
        except Refused as refusal:
            yield Record(row.line, details, str(refusal))


def _is_furniture(row: Row, layout: Layout) -> bool:
    """A header that is repeated on each page, a count at the foot, or one of Canvas's own rows."""
    if layout.header and row.cells == layout.header.cells:
        return True
    filled = _filled(row)
    is_total = len(filled) <= 2 and _TOTAL.fullmatch(" ".join(filled))
    return bool(is_total) or row.cell(0).lower() in _CANVAS_ROWS


def _filled(row: Row) -> list[str]:
    return [row.cell(column) for column, cell in enumerate(row.cells) if cell.strip()]


def _cell(row: Row, column: int) -> str:
    text = one_line(joined(row.cell(column)))
    return "" if _NOTHING.fullmatch(text) else text


def _details(cells: dict[Role, str]) -> Details:
    halves = f"{cells.get(Role.FIRST_NAME, '')} {cells.get(Role.LAST_NAME, '')}".strip()
    named = cells.get(Role.EMAIL, "").rpartition("<")[0].strip('" ')  # Ada <ada@example.org>
    return Details(
        external_id=_identifier(cells.get(Role.ID, "")),
        name=halves or _first_name_first(cells.get(Role.NAME, named)),
        email=re.sub(r"^mailto:|^.*<|>$", "", cells.get(Role.EMAIL, "")),
        team_id=_identifier(cells.get(Role.TEAM, "")),
    )


def _identifier(text: str) -> str:
    """Without the marks that keep it text in a spreadsheet, or those that it gained as a number."""
    text = re.sub(r"""^="(.*)"$|^[#'](.*)""", r"\1\2", text)
    if re.fullmatch(r"[1-9]\d{0,2}([,'\u2019]\d{3})+(\.00?)?", text):
        text = re.sub(r"[,'\u2019]", "", text)
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text)


def _first_name_first(name: str) -> str:
    parts = [part.strip() for part in name.split(",")]
    return (
        " ".join(reversed(parts)) if len(parts) == 2 and not _SUFFIX.fullmatch(parts[1]) else name
    )


def _refuse_if_damaged(row: Row, layout: Layout, cells: dict[Role, str]) -> None:
    if layout.header and row.width > len(layout.header.cells):
        raise Refused(
            f"It has {row.width} values for {len(layout.header.cells)} columns. "
            "Put quotation marks round a value that holds the separator."
        )
    # As in a mail's list of recipients. With a header, other columns may hold other addresses.
    searched = [cells.get(Role.EMAIL, "")] if layout.header or Role.ID in cells else _filled(row)
    if len({address.lower() for address in _ADDRESS.findall(" ".join(searched))}) > 1:
        raise Refused("It has several email addresses. Give each person a line of their own.")
    for role, text in cells.items():
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise Refused(f"The column for “{role.label}” holds the spreadsheet error {text}.")
    if Role.ID not in cells:
        return
    if not cells[Role.ID]:
        raise Refused("The ID is missing.")
    if _ROUNDED.fullmatch(cells[Role.ID]):
        raise Refused("A spreadsheet has rounded this ID. Export it again, with the IDs as text.")
    person = [text for role, text in cells.items() if role not in (Role.ID, Role.TEAM)]
    if person and not any(person):
        raise Refused("It has neither a name nor an email address.")
