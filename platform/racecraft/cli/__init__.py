"""The `racecraft` command. Each subcommand is a module here, loaded only when it is used."""

import atexit
import gc
import os
import subprocess
import sys

import click

from racecraft.cli.shared.group import Commands
from simulation.seats.libraries import numpy_environment


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="racecraft")
def racecraft() -> None:
    """Race controllers in a sandbox, watch them live, and publish leaderboards.

    Each command has its own --help.

    \b
    Examples:
      racecraft up
      racecraft new my-driver
      racecraft run circuit parkland my-driver sample:fast --laps 3 --watch
      racecraft login http://127.0.0.1:8000
      racecraft submit my-driver
    """


def main() -> None:
    gc.set_threshold(50_000)  # importing, migrating and compiling make many objects that stay
    if sys.argv[1:2] in (["run"], ["practice"]) and "--trusted" in sys.argv:
        os.environ.update(numpy_environment())
        _restart_with_fixed_hashing()
    elif sys.argv[1:2] in (["run"], ["practice"], ["venue"], ["verify"]):
        # The last garbage collections are slow once Numba is loaded. A user's code may leave a
        # file for them to close, and none runs in this process.
        atexit.register(gc.freeze)
    racecraft(prog_name="racecraft")


def _restart_with_fixed_hashing() -> None:
    """Trusted controllers run in this process, and must see sets in the sandbox's order. Python
    fixes that at start-up. A debugger would lose a restarted process, so it is left alone."""
    debugged = sys.gettrace() or not {"bdb", "pydevd"}.isdisjoint(sys.modules)
    if debugged or os.environ.get("PYTHONHASHSEED") == "0":
        return
    environment = {**os.environ, "PYTHONHASHSEED": "0"}
    arguments = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # where exec returns to the shell at once
        sys.exit(subprocess.call(arguments, env=environment))
    os.execve(sys.executable, arguments, environment)
