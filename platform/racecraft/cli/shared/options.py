"""Options that commands of different kinds take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Option = Callable[[Any], Any]

# Whoever opens the path says what is wrong with it, in better words than Click's.
PATH = click.Path(path_type=Path, readable=False)


def together(*options: Option) -> Option:
    def add_all(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return add_all


def _by_name(_: click.Context, __: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    values = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"{setting!r} has no value. Write it as {setting}=VALUE.")
        values[name.strip()] = value.strip()
    return values


def set_option(name: str, metavar: str, purpose: str) -> Option:
    explained = f"{purpose} May be repeated."
    return click.option(
        "--set", name, multiple=True, metavar=metavar, callback=_by_name, help=explained
    )


def timeout_option(default: int, purpose: str, longest: int | None = None) -> Option:
    seconds = click.IntRange(1, longest)
    return click.option("--timeout", type=seconds, default=default, metavar="SECONDS", help=purpose)


rules_option = set_option("rules", "RULE=VALUE", "Set a rule.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
site_option = click.option(
    "--site", "address", metavar="URL", help="The site, if not that of the kit or the latest login."
)
data_option = click.option(
    "--data",
    type=PATH,
    metavar="DIR",
    help="The site's data folder.  [default: $RACECRAFT_DATA, or ./data]",
)
address_options = together(
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=8000,
        metavar="N",
        help="The port to listen on; 0 takes a free one.",
    ),
    click.option(
        "--host",
        default="127.0.0.1",
        envvar="RACECRAFT_HOST",
        metavar="ADDRESS",
        help="The address to listen on; 0.0.0.0 lets other machines in.",
    ),
    click.option(
        "--public-url",
        default="",
        show_default=False,
        envvar="RACECRAFT_PUBLIC_URL",
        metavar="URL",
        help="What visitors type, if the site is behind a proxy or has a name.",
    ),
)
