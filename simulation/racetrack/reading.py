"""Track files, in the dialects of the course, of racetrackgym and of mdp-lib."""

import re
from collections import Counter

from simulation.errors import BadInput
from simulation.files.text import plain
from simulation.names import counted
from simulation.racetrack.track import MAX_SIDE, Track, build_track, check_size

_SYMBOLS = {"#": "#", "X": "#", ".": ".", "S": "S", "F": "F", "G": "F"}
_MDP_LIB_SYMBOLS = _SYMBOLS | {" ": ".", "O": "."}  # o is error-prone there, and plain track here
_SIZE = re.compile(
    r"""(?:dim\w*\s*[:=]?)?[\s"'(<\[]*(\d{1,9})["']?[\s,;:|x\u00d7]+["']?(\d{1,9})[\s"')>\],;]*""",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d{1,9}")
_ROW = re.compile(r"(?i)[#XSFG.]{2,}")
_CELL_MARKS = re.compile(r'[,;\t"]')  # that a spreadsheet puts round a row, or round each cell
MAX_LINES = 5000
_LEADING_LINES = 20  # in which the header must stand


def read_track(text: str) -> Track:
    if "\0" in text:
        raise BadInput("It is not a text file.")
    if (text := plain(text).rstrip("\n")).count("\n") >= MAX_LINES:
        raise BadInput(f"It has over {MAX_LINES:,} lines, and a track at most {MAX_SIDE} rows.")
    lines = list(enumerate(text.split("\n"), 1))
    written = [(number, line.strip()) for number, line in lines if _cells(line)]
    if not written:
        raise BadInput("Line 1: The file is empty.")
    written = written[_titles(written) :]
    header, first = written[0]
    second = written[1][1] if written[1:] else ""
    if size := _SIZE.fullmatch(first[:200]):
        rows, columns = map(int, size.groups())
        symbols = _SYMBOLS
        body = [(number, _cells(line)) for number, line in written[1:]]
    elif _NUMBER.fullmatch(first) and _NUMBER.fullmatch(second):
        columns, rows = int(first), int(second)
        symbols = _MDP_LIB_SYMBOLS
        body = _spaced_rows(lines[written[1][0] :], rows, columns)
    else:
        raise BadInput(
            f"Line {header}: The header must give the rows and columns, as in 11,37, "
            f"not {first[:40]!r}."
        )
    check_size(rows, columns, f"Line {header}: ")
    _check_shape(body, rows, columns, header)
    _check_symbols(body, symbols)
    grid = tuple("".join(map(symbols.__getitem__, line.upper())) for _, line in body)
    return build_track(grid, tuple(number for number, _ in body))


def _cells(line: str) -> str:
    return _CELL_MARKS.sub("", line).strip()


def _titles(written: list[tuple[int, str]]) -> int:
    """How many lines come before the header."""
    for count, (_, line) in enumerate(written[:_LEADING_LINES]):
        if _SIZE.fullmatch(line[:200]) or _NUMBER.fullmatch(line):
            return count
        if _ROW.fullmatch(_cells(line)):
            break
    return 0


def _spaced_rows(lines: list[tuple[int, str]], rows: int, columns: int) -> list[tuple[int, str]]:
    """Where a space is track, only those beyond the last column mean nothing, and a line of them
    is a row unless the grid is whole without it."""
    body = [(number, line) for number, line in lines if line.strip()]
    if len(body) < rows:
        body = [(number, line) for number, line in lines if line.strip() or len(line) >= columns]
    while len(body) > rows and not body[-1][1].strip():
        body.pop()
    return [(number, line[:columns] + line[columns:].rstrip()) for number, line in body]


def _check_shape(body: list[tuple[int, str]], rows: int, columns: int, header: int) -> None:
    widths = Counter(len(line) for _, line in body)
    if len(widths) == 1 and columns not in widths:
        width = len(body[0][1])
        advice = " The two numbers are swapped." if (len(body), width) == (columns, rows) else ""
        raise BadInput(
            f"Line {header}: The header gives {rows} rows of {columns} columns, but the grid has "
            f"{len(body):,} rows of {width:,}.{advice}"
        )
    if widths and columns not in widths:
        raise BadInput(f"Line {header}: The header gives {columns} columns, and no row has that.")
    for number, line in body:
        if len(line) != columns:
            cells = counted(len(line), "cell")
            raise BadInput(f"Line {number}: This row has {cells}, and the header gives {columns}.")
    if len(body) != rows:
        raise BadInput(
            f"Line {header}: The header gives {rows} rows, but the grid has {len(body):,}."
        )


def _check_symbols(body: list[tuple[int, str]], symbols: dict[str, str]) -> None:
    known = {*symbols, *map(str.lower, symbols)}
    for number, line in body:
        if strays := set(line) - known:
            column = min(map(line.index, strays))
            has_start = any("S" in row or "s" in row for _, row in body)
            raise BadInput(
                f"Line {number}, column {column + 1}: {line[column]!r} is not a cell"
                f"{'' if has_start else ', and there is no start'}. Use # for wall, . for track, "
                "S for start and F for finish."
            )
