import re
from pathlib import Path

import click

from racecraft.cli.shared.options import data_option
from racecraft.cli.shared.output import echo
from simulation.errors import BadInput


# Click's own --help would also take the one that is meant for Django's command.
@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@data_option
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="COMMAND [ARGUMENTS]...")
@click.pass_context
def command(context: click.Context, data: Path | None, arguments: tuple[str, ...]) -> None:
    """Run a Django management command on a site's data.

    `racecraft manage help` lists the commands.

    \b
    Example:
      racecraft manage changepassword ada --data /srv/racecraft
    """
    if arguments in ((), ("--help",), ("-h",)):
        echo(context.get_help())
        return

    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError

    from racecraft.startup.opening import open_as_it_is, use_folder

    folder = use_folder(data)
    if arguments[0] not in ("help", "version"):
        open_as_it_is(folder)
    try:
        execute_from_command_line(["racecraft manage", *arguments])
    except (OperationalError, ProgrammingError) as error:
        gist = str(error).partition("\n")[0]
        if not re.search(r"no such table|relation .* does not exist", gist):
            raise
        place = "DATABASE_URL" if isinstance(error, ProgrammingError) else folder.path
        raise BadInput(
            f"{place} holds no site, or an older version's ({gist}). "
            "Name the site's folder with --data, or run `racecraft manage migrate` first."
        ) from error
