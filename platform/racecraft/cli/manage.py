import os

import click

from racecraft.datafolder import DataFolder


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": []})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run a Django management command."""
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "racecraft.settings")
    DataFolder.from_environment().prepare()
    execute_from_command_line(["racecraft manage", *arguments])
