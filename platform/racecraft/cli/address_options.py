from collections.abc import Callable

import click

_OPTIONS = (
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=8000,
        metavar="N",
        show_default=True,
        help="The port to listen on; 0 takes a free one.",
    ),
    click.option(
        "--host",
        default="127.0.0.1",
        envvar="RACECRAFT_HOST",
        metavar="ADDRESS",
        show_default=True,
        help="The address to listen on; 0.0.0.0 lets other machines in.",
    ),
    click.option(
        "--public-url",
        default="",
        envvar="RACECRAFT_PUBLIC_URL",
        metavar="URL",
        help="What visitors type, if the site is behind a proxy or has a name.",
    ),
)


def address_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
