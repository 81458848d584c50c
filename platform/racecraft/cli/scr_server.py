"""`racecraft scr-server`: the TORCS SCR server's place, for clients that speak its protocol."""

import signal
from contextlib import ExitStack, nullcontext
from typing import Any

import click

from racecraft.cli.shared.matches import ListingRules, echo_match, match_options, with_length
from racecraft.cli.shared.output import remark
from racecraft.cli.shared.windows import announce, browser_option, port_option
from simulation.errors import BadInput


@click.command("scr-server", cls=ListingRules)
@click.argument("venue")
@click.option("--port", type=click.IntRange(1, 65535), default=3001, help="The first car's.")
@click.option("--cars", type=click.IntRange(1, 10), default=1, help="On consecutive ports.")
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@match_options
@click.option("--noise", is_flag=True, help="The same as --set noise=on.")
@click.option("--realtime", is_flag=True, help="Run at 50 ticks a second, waiting for no client.")
@click.option("--watch", is_flag=True, help="Show the race in the browser, at 50 ticks a second.")
@port_option("--watch-port")
@browser_option
def command(
    venue: str,
    port: int,
    cars: int,
    host: str,
    ticks: int | None,
    laps: int | None,
    seed: int,
    rules: dict[str, Any],
    replay: str | None,
    as_json: bool,
    noise: bool,
    realtime: bool,
    watch: bool,
    watch_port: int,
    browser: bool | None,
) -> None:
    """Serve SCR clients over UDP, as TORCS does.

    The race starts when every car has a client, with a countdown and no jitter, and starts again
    whenever one asks. With neither --ticks nor --laps it goes on until Ctrl-C. The results and the
    replay are those of the last race.

    \b
    Example:
      racecraft scr-server parkland --laps 3 --replay race.replay
    """
    from racecraft.local.matches import Played, play_and_keep, replay_file
    from simulation.circuit.discipline import DISCIPLINE, NO_IMAGE_IN_SCR, NO_LEARNING_IN_SCR
    from simulation.circuit.scr.server import ScrServer
    from simulation.match import play
    from simulation.results import MatchSpec
    from simulation.rules import MAX_TICKS

    rules = {"countdown": True, "jitter": False, "noise": noise} | with_length(rules, ticks, laps)
    if not rules.keys() & {"ticks", "laps"}:
        rules["ticks"] = MAX_TICKS
    rules = DISCIPLINE.rules(rules)
    if rules["vision"]:
        raise BadInput(NO_IMAGE_IN_SCR)
    if rules["learning"]:
        raise BadInput(NO_LEARNING_IN_SCR)
    with replay_file(replay):
        pass  # a path that cannot be written is refused now, not after the clients have come
    ports = range(port, port + cars)
    names = tuple(f"port {number}" for number in ports)
    match = None
    with ExitStack() as stack:
        server = ScrServer(host, port, cars, paced=realtime or watch, waits=not realtime)
        stack.enter_context(server)
        loaded = DISCIPLINE.load_venue(venue)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: server.stop())
        span = f"ports {port} to {ports[-1]}" if cars > 1 else f"port {port}"
        remark(f"{loaded.name}: waiting for SCR clients on UDP {span} of {host}.")
        if watch:
            from racecraft.portable.screening import Screening
            from racecraft.portable.window import Window

            waiting = f"Waiting for SCR clients on {span}."
            window = stack.enter_context(Window(port=watch_port, waiting=waiting))
            announce(window, browser)
        for race, seats in enumerate(server.races()):
            # Each race has its own noise, as it would with TORCS.
            spec = MatchSpec(DISCIPLINE.name, loaded, rules, seed + race, names)
            with replay_file(replay) as file, window.airing() if watch else nullcontext() as live:
                played = (play_and_keep if watch else play)(spec, seats, replay=file, observer=live)
                if played.ticks or not match:
                    match = played
                elif file:  # a race that never moved must not displace the one before
                    file.truncate(0)
        if isinstance(match, Played):
            window.show(Screening([match]))
            window.finish_airing()
    if not match:
        raise click.ClickException("Stopped before a race began.")
    echo_match(match, DISCIPLINE.score_unit, as_json=as_json)
