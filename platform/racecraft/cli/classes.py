"""Asks which of an entry's classes should drive."""

import sys

import click

from racecraft.cli.options import printable
from simulation.seats.base import Undecided


def ask_for_class(undecided: Undecided, path: str) -> str:
    """Without a terminal, refuses with the classes to choose from."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        undecided.refuse(path)
    click.echo(printable(f"Which class of {path} should drive?"), err=True)
    for number, choice in enumerate(undecided.choices, 1):
        click.echo(printable(f"  {number}  {choice}"), err=True)
    number = click.prompt("Number", type=click.IntRange(1, len(undecided.choices)), err=True)
    return undecided.choices[number - 1]
