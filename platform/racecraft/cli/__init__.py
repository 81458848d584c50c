"""The `racecraft` command. Each subcommand is a module here, loaded only when it is used."""

import gc
import os
import subprocess
import sys
from importlib import import_module
from typing import Any

import click

from racecraft.cli.options import printable
from simulation.errors import BadInput, PlatformFault
from simulation.seats.libraries import numpy_environment

_MODULES = {
    "up": "up",
    "web": "web",
    "worker": "worker",
    "doctor": "doctor",
    "user": "user",
    "list": "listing",
    "new": "new",
    "run": "run",
    "train": "train",
    "reproduce": "reproduce",
    "watch": "watch",
    "practice": "practice",
    "login": "login",
    "submit": "submit",
    "verify": "verify",
    "venue": "venue",
    "scr-server": "scr_server",
    "backup": "backup",
    "restore": "restore",
    "move": "move",
    "manage": "manage",
}


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"{__name__}.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            raise _Refusal(printable(str(error))) from error
        except PlatformFault as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="racecraft")
def racecraft() -> None:
    """Race controllers in a sandbox, watch them live, and publish leaderboards.

    \b
    Start the site:     racecraft up
    Start a driver:     racecraft new my-driver
    Race on your own:   racecraft run circuit parkland driver.py --laps 3
    Train a driver:     racecraft train racetrack hairpin --method sarsa --out driver.py
    Watch a replay:     racecraft watch race.replay
    Enter it:           racecraft login URL, then racecraft submit my-driver
    """


def main() -> None:
    gc.set_threshold(50_000)  # importing, migrating and compiling make many objects that stay
    if sys.argv[1:2] in (["run"], ["practice"]) and "--trusted" in sys.argv:
        os.environ.update(numpy_environment())
        _restart_with_fixed_hashing()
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
