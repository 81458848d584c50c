from pathlib import Path

import click

from racecraft.cli.shared.options import address_options, data_option


@click.command()
@address_options
@data_option
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    default=1,
    metavar="N",
    help="Web processes that share the port.",
)
def command(port: int, data: Path | None, host: str, public_url: str, processes: int) -> None:
    """Serve pages, the API and the stream, and play no match.

    Run it beside `racecraft worker`, on any number of machines that have the same DATABASE_URL,
    REDIS_URL and RACECRAFT_FILES. It brings the database up to date.

    \b
    Example:
      racecraft web --processes 2 --public-url https://race.example.org
    """
    from racecraft.configuration.address import Address
    from racecraft.launcher.site import run_web

    run_web(data=data, address=Address.parse(host, public_url), port=port, processes=processes)
