from pathlib import Path

import click

from racecraft.cli.shared.options import data_option


@click.command()
@data_option
@click.option(
    "--workers",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many matches to play at once.  [default: one for each core]",
)
def command(data: Path | None, workers: int | None) -> None:
    """Play the matches of a site that `racecraft web` serves.

    Run it on any number of machines that have the site's DATABASE_URL, REDIS_URL and
    RACECRAFT_FILES.

    \b
    Example:
      racecraft worker --workers 4
    """
    from racecraft.launcher.site import run_workers

    run_workers(data=data, workers=workers)
