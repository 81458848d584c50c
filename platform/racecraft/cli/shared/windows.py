"""Options and steps of the commands that open the viewer in a browser."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from racecraft.cli.shared.options import Option
from racecraft.cli.shared.output import remark

if TYPE_CHECKING:
    from racecraft.portable.window import Window

browser_option = click.option(
    "--browser/--no-browser",
    default=None,
    help="Open the viewer, or only print its address.  [default: open it from a terminal]",
)


def port_option(name: str) -> Option:
    ports = click.IntRange(0, 65535)
    purpose = "The viewer's port; 0 takes a free one."
    return click.option(name, type=ports, default=0, metavar="N", help=purpose)


def announce(window: "Window", browser: bool | None) -> None:
    remark(f"Watch at {window.url}")
    if sys.stderr.isatty() if browser is None else browser:
        window.open_browser()


@contextmanager
def staying_open() -> Iterator[None]:
    """Waits at its end for Ctrl-C or SIGTERM, which are a normal end from its start on."""
    with suppress(KeyboardInterrupt):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        yield
        remark("Press Ctrl-C to stop.")
        while True:
            time.sleep(0.5)  # a signal that lands on another thread would not end a longer sleep
