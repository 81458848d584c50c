from pathlib import Path

import click

from racecraft.cli.data_option import data_option


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
@data_option
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="RACECRAFT_HOST",
    metavar="ADDRESS",
    show_default=True,
    help="The address to listen on; 0.0.0.0 lets other machines in.",
)
@click.option(
    "--public-url",
    default="",
    envvar="RACECRAFT_PUBLIC_URL",
    metavar="URL",
    help="What visitors type, if the site is behind a proxy or has a name.",
)
@click.option("--no-demo", is_flag=True, help="Leave out the demo competition on a first start.")
def command(port: int, data: Path | None, host: str, public_url: str, no_demo: bool) -> None:
    """Run the whole site: pages, live stream and workers.

    On any address but loopback, sign-up is by invitation until an organizer opens it.

    \b
    Examples:
      racecraft up
      racecraft up --data /srv/racecraft --public-url https://race.example.org
    """
    from racecraft.address import Address
    from racecraft.launcher.site import run_site

    run_site(data=data, address=Address.parse(host, public_url), port=port, with_demo=not no_demo)
