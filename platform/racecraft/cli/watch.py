"""`racecraft watch`: a replay in the browser, or as a file to pass on."""

from pathlib import Path

import click

from racecraft.cli.shared.options import PATH, json_option
from racecraft.cli.shared.output import echo, echo_json
from racecraft.cli.shared.windows import announce, browser_option, port_option, staying_open
from simulation.errors import BadInput


@click.command("watch")
@click.argument("replays", metavar="REPLAY...", nargs=-1, required=True, type=PATH)
@click.option("--tick", type=int, metavar="N", help="Open paused at this tick.")
@click.option("--seat", type=int, metavar="N", help="Follow this seat, from 0 in starting order.")
@click.option("--camera", metavar="NAME", help="overview, follow, chase or director.")
@port_option("--port")
@browser_option
@click.option(
    "--html", type=PATH, metavar="FILE", help="Write one page that plays offline, and stop."
)
@click.option("--telemetry", is_flag=True, help="Put every seat's telemetry into that page.")
@click.option("--csv", type=PATH, metavar="FILE", help="Write the telemetry of --seat, and stop.")
@json_option
def command(
    replays: tuple[Path, ...],
    tick: int | None,
    seat: int | None,
    camera: str | None,
    port: int,
    browser: bool | None,
    html: Path | None,
    telemetry: bool,
    csv: Path | None,
    as_json: bool,
) -> None:
    """Watch a replay, with every seat's telemetry.

    It needs no site or account. Several solo runs of one venue are laid over each other as ghosts.

    \b
    Examples:
      racecraft watch race.replay --tick 1500 --seat 1
      racecraft watch before.replay after.replay
      racecraft watch race.replay --html race.html
    """
    from racecraft.portable.screening import watch

    screening = watch(*replays, tick=tick, seat=seat, camera=camera, telemetry=telemetry)
    shown = screening.replay.presentation
    about = {"venue": shown.venue_name, "names": shown.names, "ticks": screening.last_tick}
    if files := {kind: path for kind, path in {"html": html, "csv": csv}.items() if path}:
        unused = {path.resolve() for path in files.values()} - set(map(Path.resolve, replays))
        if len(unused) < len(files):
            raise BadInput("Give each file a name of its own, or one would overwrite another.")
        if csv:
            if seat is None and len(shown.names) > 1:
                seats = ", ".join(f"{number} is {name}" for number, name in enumerate(shown.names))
                raise BadInput(f"Choose whose telemetry with --seat: {seats}.")
            screening.save_csv(csv, seat or 0)
        if html:
            screening.save_html(html)
        if as_json:
            echo_json(about | {kind: str(path) for kind, path in files.items()})
        else:
            echo(f"Wrote {' and '.join(map(str, files.values()))}.")
        return

    from racecraft.portable.window import Window

    with Window(port=port, analysed=screening.analysed_names) as window, staying_open():
        window.show(screening)
        if as_json:
            echo_json({"url": window.url} | about)
        announce(window, browser)
