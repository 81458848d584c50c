"""`racecraft run`: one match on this machine."""

import os
import shlex
from functools import partial
from typing import Any

import click

from racecraft.cli.shared.classes import ask_for_class
from racecraft.cli.shared.matches import (
    ListingRules,
    echo_match,
    match_options,
    playing,
    suggesting_trust,
    trusted_option,
    with_length,
)
from racecraft.cli.shared.output import echo, remark
from racecraft.cli.shared.windows import announce, browser_option, port_option, staying_open
from simulation.errors import BadInput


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

    `racecraft list` names the disciplines, and their venues and samples. VENUE may also be a file.
    A CONTROLLER is a Python file, a folder, a zip or sample:NAME. PATH:CLASS names one of its
    classes. What controllers print goes to standard error.

    \b
    Examples:
      racecraft run circuit parkland driver.py sample:fast --laps 3 --watch
      racecraft run soccer standard sample:simple sample:chaser --replay match.replay
    """
    from racecraft.local.matches import line_up, play_and_keep, replay_file
    from simulation.match import play
    from simulation.registry import get_discipline

    _refuse_slips(discipline, venue, controllers)
    rules = with_length(rules, ticks, laps)
    with suggesting_trust():
        spec, seats = line_up(
            discipline, venue, controllers, rules, seed, trusted, ask=ask_for_class
        )
    chosen = get_discipline(discipline).at(spec.venue)
    shown = partial(playing, "Playing", trusted=trusted, is_quiet=as_json)
    if not watch:
        with replay_file(replay) as file, shown() as onlooker:
            match = play(spec, seats, replay=file, observer=onlooker, check=onlooker.learning)
        echo_match(match, chosen.score_unit, as_json=as_json)
        if any("KeyError" in result.detail for result in match.results):
            keys = ", ".join(sensor.name for sensor in chosen.sensors(spec.rules))
            remark(f"In this match, obs has the keys: {keys}.")
        if replay and not as_json:
            echo(f"Watch it: racecraft watch {shlex.quote(replay)}")
        return

    from racecraft.portable.screening import Screening
    from racecraft.portable.window import Window

    with replay_file(replay):
        pass  # a path that cannot be written is refused before a browser opens
    with Window(port=port, analysed=spec.names, waiting="Starting…") as window:
        announce(window, browser)
        with replay_file(replay) as file, window.airing() as live, shown(window=live) as onlooker:
            played = play_and_keep(
                spec, seats, replay=file, observer=onlooker, check=onlooker.learning
            )
        window.show(Screening([played]))
        with staying_open():
            echo_match(played, chosen.score_unit, as_json=as_json)


def _refuse_slips(discipline: str, venue: str, controllers: tuple[str, ...]) -> None:
    """Names the usual slips, where the reader of a file could only say that it is wrong."""
    from simulation.registry import get_discipline

    chosen = get_discipline(discipline)
    if venue.lower().endswith(".py") or venue.startswith("sample:"):
        raise BadInput(
            f"The {chosen.venue_noun} comes before the controllers, as in: "
            f"racecraft run {chosen.name} {chosen.ordinary_venue} {shlex.quote(venue)}"
        )
    for word in (word for word in controllers if not os.path.lexists(word)):
        if word in chosen.sample_names():
            raise BadInput(f"There is no file {word}. For the sample, write sample:{word}")
        if word.partition("=")[0] in chosen.describe_rules():
            setting = word if "=" in word else f"{word}=VALUE"
            raise BadInput(f"There is no file {word}. For the rule, write --set {setting}")
