from pathlib import Path

import click

from racecraft.cli.shared.options import address_options, data_option


@click.command()
@address_options
@data_option
@click.option("--no-demo", is_flag=True, help="Leave out the demo competition on a first start.")
def command(port: int, data: Path | None, host: str, public_url: str, no_demo: bool) -> None:
    """Run the whole site: pages, live stream and workers.

    On any address but loopback, sign-up is by invitation until an organizer opens it.

    \b
    Examples:
      racecraft up
      racecraft up --data /srv/racecraft --public-url https://race.example.org
    """
    from racecraft.configuration.address import Address
    from racecraft.launcher.site import run_site

    run_site(data=data, address=Address.parse(host, public_url), port=port, with_demo=not no_demo)
