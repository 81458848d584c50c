"""`racecraft run`: one match on this machine."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from racecraft.cli.matches import (
    ListingRules,
    echo_match,
    match_options,
    suggesting_trust,
    trusted_option,
    with_length,
)


@click.command("run", cls=ListingRules)
@click.argument("discipline")
@click.argument("venue")
@click.argument("controllers", metavar="CONTROLLER...", nargs=-1, required=True)
@match_options
@trusted_option
def command(
    discipline: str,
    venue: str,
    controllers: tuple[str, ...],
    ticks: int | None,
    laps: int | None,
    seed: int,
    rules: dict[str, Any],
    trusted: bool,
    replay: str | None,
    as_json: bool,
) -> None:
    """Play one match, in the sandbox.

    VENUE is a name from `racecraft list` or a file. A CONTROLLER is a Python file, a folder, a zip
    or sample:NAME. What controllers print goes to standard error.

    \b
    Example:
      racecraft run circuit parkland driver.py sample:fast --laps 3 --replay race.replay
    """
    from racecraft.local import run
    from simulation.registry import get_discipline

    chosen = get_discipline(discipline)
    rules = chosen.rules(with_length(rules, ticks, laps))
    with suggesting_trust(), redirect_stdout(sys.stderr if as_json else sys.stdout):
        match = run(
            discipline, venue, *controllers, seed=seed, trusted=trusted, replay=replay, **rules
        )
    echo_match(match, chosen.score_unit, as_json=as_json)
