"""What `train` and `reproduce` share: their options, their help and their progress."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.shared.options import Option, json_option, set_option, together
from racecraft.cli.shared.output import remark
from racecraft.cli.shared.progress import simulating

if TYPE_CHECKING:
    from racecraft.local.jobs import Watcher
    from simulation.training.method import Experiment, Method

_WORDS = f"{__name__}.words"


def job_options(result: str, owner: str) -> Option:
    return together(
        click.option(
            "--seed", default=0, metavar="N", help=f"The same seed gives the same {result}."
        ),
        click.option("--workers", type=int, metavar="N", help="Cores to use.  [default: all]"),
        set_option("given", "NAME=VALUE", f"Set one of the {owner}'s settings, or a rule."),
        json_option,
    )


class NarrowingHelp(click.Command):
    """Its help goes into detail only about what the command line names."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click prints the help before it has read any other argument.
        ctx.meta[_WORDS] = {word.removeprefix("--method=") for word in args}
        return super().parse_args(ctx, args)

    @staticmethod
    def named(ctx: click.Context, names: Iterable[str]) -> list[str]:
        return [name for name in names if name in ctx.meta.get(_WORDS, ())]


def write_settings(formatter: click.HelpFormatter, title: str, of: "Method | Experiment") -> None:
    with formatter.section(f"Settings of {title}"):
        formatter.write_text(of.summary)
        rows = [
            (name, f"{field.description}{_default(field.default)}")
            for name, field in of.settings_model.model_fields.items()
        ]
        rows += [(name, f"A rule.{_default(value)}") for name, value in of.rules.items()]
        if rows:
            formatter.write_dl(rows)


def _default(value: Any) -> str:
    from pydantic_core import PydanticUndefined

    if value is None or value is PydanticUndefined:
        return ""
    text = ",".join(map(str, value)) or "none" if isinstance(value, tuple) else str(value)
    return f"  [default: {text.lower()}]"


@contextmanager
def watched(job: str) -> Iterator["Watcher"]:
    from racecraft.local.jobs import Watcher

    state: dict[str, Any] = {}

    def update(**news: Any) -> None:
        state.update(news)
        progress.show(job, **state)

    try:
        # A compiled policy runs in this process, and what it prints is no part of the result.
        with simulating() as progress, redirect_stdout(sys.stderr), _second_interrupt_kills():
            update()
            yield Watcher(lambda share: update(share=share), lambda status: update(status=status))
    except KeyboardInterrupt:
        remark("Stopped. The same command resumes it.")
        sys.exit(128 + signal.SIGINT)


@contextmanager
def _second_interrupt_kills() -> Iterator[None]:
    """The first waits for the threads, and one that is in an endless compiled loop never ends."""

    def interrupt(*_: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
