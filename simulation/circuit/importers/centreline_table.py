"""Reads the points of a centreline from a table, as scripts and spreadsheets save one."""

import codecs
import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulation.errors import BadInput

MAX_LINES = 200_000
MAX_LINE_CHARS = 5000
MAX_VALUE_M = 1e8  # room for a national grid's coordinates
_LEADING_LINES = 200  # in which the header and the first points must stand
_SEPARATORS = "\t;|, "

_COLUMNS = {
    "x": ("x", "cx", "px", "east", "easting"),
    "y": ("y", "cy", "py", "north", "northing"),
    "z": ("z", "height", "elevation", "altitude"),
    "left": ("left", "l", "wl", "lw", "left w", "l w", "left width", "l width", "half left width"),
    "right": (
        *("right", "r", "wr", "rw", "right w", "r w", "right width", "r width"),
        "half right width",
    ),
    "width": ("width", "w", "trackwidth"),
    "half": ("half width", "half w", "halfwidth"),
    "degrees": ("lat", "latitude", "lon", "lng", "longitude"),
}
_ROLES = {frozenset(name.split()): role for role, names in _COLUMNS.items() for name in names}
_FILLER = {
    *("tr", "track", "road", "total", "full", "to", "dist", "distance", "edge", "ref", "deg"),
    *("pos", "position", "coord", "coordinate", "center", "centre", "centerline", "centreline"),
    *("in", "m", "meter", "meters", "metre", "metres"),
}
_UNITS = {"km": 1000.0, "cm": 0.01, "mm": 0.001, "ft": 0.3048, "feet": 0.3048}
_UNNAMED = {2: ("x", "y"), 3: ("x", "y", "width"), 4: ("x", "y", "right", "left")}
_EXPECTED = "x, y and width, or x, y, right width and left width"

_NUMERIC = re.compile(r"[-+\u2212]?[.,]?\d(?:[\d.,' \xa0\u202f]*\d)?\.?(?:[eE][-+]?\d+)?")
_GROUPED = re.compile(r"[-+]?\d{1,3}(?:[,' \xa0\u202f]\d{3})+(?:\.\d*)?")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A).*")  # a spreadsheet's #REF! is no comment
_SWAP_MARKS = str.maketrans(".,", ",.")

Row = tuple[int, list[str]]  # a line's number and cells
Columns = dict[str, tuple[int, float]]  # by role: its place, and the metres in its unit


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


def text_of(data: bytes) -> str:
    """Only titles and comments can hold more than ASCII, and they are not read."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def read_points(data: bytes, *, needs_widths: bool = True) -> Points:
    """Widths that are neither needed nor given are zero."""
    lines = re.split(r"\r\n|\r|\n", text_of(data), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise BadInput(f"It has over {MAX_LINES:,} lines. A point every metre or so is plenty.")
    leading = [line[:MAX_LINE_CHARS] for line in lines[:_LEADING_LINES]]
    separator = max(_SEPARATORS, key=lambda each: _count_points(leading, each))
    if not _count_points(leading, separator):
        raise NoTrack(
            "It is not a track. Give a TORCS track (.xml), a zip of one, a plan (.toml), or a "
            f"centreline (.csv) whose rows are {_EXPECTED}."
        )
    first, columns, count = _layout(leading, separator)
    has_widths = {"left", "right"} <= columns.keys() or {"width", "half"} & columns.keys()
    if needs_widths and not has_widths:
        raise BadInput(
            f"Line {max(first, 1)}: the road's width is missing. Name the columns {_EXPECTED}."
        )
    rows = []
    for number, line in enumerate(lines[first:], first + 1):
        if len(line) > MAX_LINE_CHARS:
            raise BadInput(f"Line {number} is over {MAX_LINE_CHARS:,} characters long.")
        cells = _cells(_COMMENT.sub("", line), separator)
        if len(cells) > count:
            raise BadInput(
                f"Line {number} has {len(cells)} values for {count} columns. With decimal commas, "
                f"separate the values by semicolons."
            )
        if any(cells):
            rows.append((number, cells))
    return _points(rows, columns)


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(line.split())
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_point(cells: list[str]) -> bool:
    return sum(bool(_NUMERIC.fullmatch(cell)) for cell in cells) >= 2


def _is_unit(cell: str) -> bool:
    return cell.strip("[]()") in {"", "m", *_UNITS}


def _count_points(lines: Iterable[str], separator: str) -> int:
    return sum(_is_point(_cells(_COMMENT.sub("", line), separator)) for line in lines)


def _layout(lines: list[str], separator: str) -> tuple[int, Columns, int]:
    """The index of the first line of points, the columns that matter, and how many there are."""
    for index, line in enumerate(lines):
        # NumPy writes a header as it is given, whatever separates the values.
        for each in (separator, *_SEPARATORS):
            names = _cells(line.lstrip("#%/ "), each)
            is_prose = each == " " and any(name.endswith((",", ".", ":")) for name in names)
            if not is_prose and (columns := _named(names, index + 1)):
                units = _cells("".join(lines[index + 1 : index + 2]), each)
                if len(units) == len(names) and all(map(_is_unit, units)):
                    names = [f"{name} {unit}" for name, unit in zip(names, units, strict=True)]
                    return index + 2, _named(names, index + 1), len(names)
                return index + 1, columns, len(names)
    rows = [_cells(_COMMENT.sub("", line), separator) for line in lines]
    first = next(index for index, cells in enumerate(rows) if _is_point(cells))
    count = len(rows[first])
    # pandas heads unnamed columns 0, 1, 2 and so on, and its index column with nothing.
    skipped = int(not rows[first][0])
    headed = count - skipped
    if headed in _UNNAMED and rows[first][skipped:] == [str(place) for place in range(headed)]:
        return first + 1, _unnamed(rows[first + 1 :], headed, skipped), count
    for index, line in enumerate(lines[:first]):
        if len(_cells(line, separator)) == count and (separator != " " or rows[index]):
            raise BadInput(f"Line {index + 1}: name the columns {_EXPECTED}.")
    if count not in _UNNAMED:
        raise BadInput(
            f"Line {first + 1} has {count} values. With no header, they must be {_EXPECTED}."
        )
    return first, _unnamed(rows, count, 0), count


def _unnamed(rows: list[list[str]], count: int, skipped: int) -> Columns:
    thirds = (cells[skipped + 2] for cells in rows if len(cells) == skipped + count)
    if count == 4 and all(set(cell) <= set("0.,") for cell in thirds):
        raise BadInput(
            f"Column {skipped + 3} is all zeros, like a height. Name the columns {_EXPECTED}."
        )
    return {role: (place, 1.0) for place, role in enumerate(_UNNAMED[count], skipped)}


def _named(names: list[str], line: int) -> Columns:
    """Empty unless these are the names of a header."""
    found = []
    for place, name in enumerate(names):
        words = set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
        unit = next((_UNITS[word] for word in _UNITS if word in words), 1.0)
        if role := _ROLES.get(frozenset(words - _FILLER - _UNITS.keys())):
            found.append((role, (place, unit)))
    columns, roles = dict(found), [role for role, _ in found]
    if not {"x", "y"} <= columns.keys():
        if roles.count("degrees") == 2:
            raise BadInput(f"Line {line}: convert latitude and longitude to x and y in metres.")
        return {}
    columns.pop("degrees", None)
    if twice := [role for role in columns if roles.count(role) > 1]:
        raise BadInput(f"Line {line}: two columns could be {twice[0]!r}. Remove one.")
    return columns


def _points(rows: list[Row], columns: Columns) -> Points:
    texts = {
        role: [cells[place] if place < len(cells) else "" for _, cells in rows]
        for role, (place, _) in columns.items()
    }
    # The mark that more numbers end with is the decimal one, and the other groups thousands.
    marks = [text.rfind(",") - text.rfind(".") for column in texts.values() for text in column]
    has_commas = np.sign(marks).sum() > 0
    lines = [line for line, _ in rows]
    values = {
        role: columns[role][1]
        * np.array([_number(*cell, role, has_commas) for cell in zip(column, lines, strict=True)])
        for role, column in texts.items()
    }
    zeros = np.zeros(len(rows))
    if "left" in values and "right" in values:
        left, right = values["left"], values["right"]
    else:
        left = right = values["width"] / 2 if "width" in values else values.get("half", zeros)
    return Points(np.array(lines), values["x"], values["y"], values.get("z", zeros), left, right)


def _number(text: str, line: int, role: str, has_commas: bool) -> float:
    plain = (text.translate(_SWAP_MARKS) if has_commas else text).replace("\u2212", "-")
    if _GROUPED.fullmatch(plain):
        plain = re.sub(r"[^-\d.]", "", plain)
    try:
        value = float(plain)
    except ValueError:
        value = np.nan
    if not abs(value) <= MAX_VALUE_M:
        example = "12,5" if has_commas else "12.5"
        raise BadInput(f"Line {line}: {role} must be a number like {example}, not {text[:40]!r}.")
    return value
