"""Asks which of an entry's classes should drive."""

import sys

import click

from racecraft.cli.shared.output import remark
from racecraft.cli.shared.progress import CLEAR_LINE
from simulation.seats.base import Undecided


def ask_for_class(undecided: Undecided, path: str) -> str:
    """Without a terminal, refuses with the classes to choose from."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        undecided.refuse(path)
    click.echo(CLEAR_LINE, nl=False, err=True)
    remark(f"Which class of {path} should drive?")
    for number, choice in enumerate(undecided.choices, 1):
        remark(f"  {number}  {choice}")
    number = click.prompt("Number", type=click.IntRange(1, len(undecided.choices)), err=True)
    return undecided.choices[number - 1]
