"""What commands print. Results go to standard output, and all else to standard error."""

import json
from collections.abc import Sequence
from typing import Any

import click

LONGEST_LIST = 5


def printable(text: str) -> str:
    """A stranger's controller, track or replay must not send commands to the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text.rstrip())


def echo(text: str = "") -> None:
    click.echo(printable(text))


def remark(text: str) -> None:
    click.echo(printable(text), err=True)


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value))


def echo_table(rows: Sequence[Sequence[object]], decimals: int = 2) -> None:
    """A column of whole numbers, such as goals, has no decimals."""
    columns = []
    for values in zip(*rows, strict=True):
        is_whole = all(value.is_integer() for value in values if isinstance(value, float))
        cells = [_cell(value, 0 if is_whole else decimals, decimals) for value in values]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) for cell in cells])
    for row in zip(*columns, strict=True):
        echo("  ".join(row))


def _cell(value: object, decimals: int, decimals_in_list: int) -> str:
    if isinstance(value, list):
        shown = [_cell(each, decimals_in_list, decimals_in_list) for each in value[:LONGEST_LIST]]
        return " ".join([*shown, "..."] if len(value) > LONGEST_LIST else shown) or "-"
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return "-" if value is None else str(value)
