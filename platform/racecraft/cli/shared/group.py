"""The list of subcommands, and how their errors reach the user."""

from difflib import get_close_matches
from importlib import import_module
from inspect import cleandoc
from typing import Any

import click

from racecraft.cli.shared.output import printable
from simulation.errors import BadInput, PlatformFault

SECTIONS = {
    "Write and race a controller": ("new", "run", "watch", "list", "venue", "scr-server"),
    "Enter a competition": ("login", "practice", "submit", "verify"),
    "Train": ("train", "reproduce"),
    "Run a site": ("up", "user", "doctor", "backup", "restore", "move", "web", "worker", "manage"),
}
_MODULES = {"list": "listing", "scr-server": "scr_server"}  # the others are named as they are


class _Refusal(click.ClickException):
    exit_code = 2


def examples_of(command: click.Command) -> str:
    """The end of its help."""
    _, word, rest = cleandoc(command.help or "").partition("Example")
    return word + rest


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"racecraft.cli.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            args = [*args[1:], "--help"]
        name, known = args[0], self.list_commands(ctx)
        # Click would suggest a name too, but only among the commands that it has loaded.
        closest = [] if name in known or ctx.resilient_parsing else get_close_matches(name, known)
        if closest:
            ctx.fail(f"No such command {name!r}. Did you mean {closest[0]!r}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for title, names in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            rows = [(n.ljust(width), c.get_short_help_str(100)) for n, c in commands.items() if c]
            with formatter.section(title):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.MissingParameter as error:
            examples = examples_of(error.ctx.command) if error.ctx else ""
            raise click.UsageError(f"{error.format_message()}\n\n{examples}", error.ctx) from error
        except BadInput as error:
            raise _Refusal(printable(str(error))) from error
        except PlatformFault as error:
            raise click.ClickException(str(error)) from error
