"""`racecraft run`: one match on this machine."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import IO, Any

import click

from racecraft.cli.classes import ask_for_class
from racecraft.cli.matches import (
    ListingRules,
    echo_match,
    match_options,
    suggesting_trust,
    trusted_option,
    with_length,
)
from racecraft.cli.windows import announce, browser_option, port_option, staying_open


@click.command("run", cls=ListingRules)
@click.argument("discipline")
@click.argument("venue")
@click.argument("controllers", metavar="CONTROLLER...", nargs=-1, required=True)
@match_options
@trusted_option
@click.option("--watch", is_flag=True, help="Show it in the browser, live and then as a replay.")
@port_option("--port")
@browser_option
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
    watch: bool,
    port: int,
    browser: bool | None,
) -> None:
    """Play one match, in the sandbox.

    VENUE is a name from `racecraft list` or a file. A CONTROLLER is a Python file, a folder, a zip
    or sample:NAME. PATH:CLASS names one of its classes. What controllers print goes to standard
    error.

    \b
    Example:
      racecraft run circuit parkland driver.py sample:fast --laps 3 --replay race.replay
    """
    from racecraft.local.matches import line_up, play_and_keep, replay_file
    from simulation.match import play
    from simulation.registry import get_discipline

    rules = with_length(rules, ticks, laps)
    with suggesting_trust():
        spec, seats = line_up(
            discipline, venue, controllers, rules, seed, trusted, ask=ask_for_class
        )
        unit = get_discipline(discipline).at(spec.venue).score_unit
    if not watch:
        with _playing(replay, as_json) as file:
            match = play(spec, seats, replay=file)
        echo_match(match, unit, as_json=as_json)
        return

    from racecraft.portable.screening import Screening
    from racecraft.portable.window import Window

    with replay_file(replay):
        pass  # a path that cannot be written is refused before a browser opens
    with Window(port=port, analysed=spec.names, waiting="Starting…") as window:
        announce(window, browser)
        with _playing(replay, as_json) as file, window.airing() as live:
            played = play_and_keep(spec, seats, replay=file, observer=live)
        window.show(Screening([played]))
        with staying_open():
            echo_match(played, unit, as_json=as_json)


@contextmanager
def _playing(replay: str | None, as_json: bool) -> Iterator[IO[bytes] | None]:
    from racecraft.local.matches import replay_file

    output = sys.stderr if as_json else sys.stdout
    with suggesting_trust(), redirect_stdout(output), replay_file(replay) as file:
        yield file
