"""What `train` and `reproduce` share: their settings in the help, and their progress."""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from racecraft.local.jobs import Watcher
    from simulation.training.method import Experiment, Method

BAR_STEPS = 1000
LOG_INTERVAL_S = 10  # where there is no terminal to draw a bar on
_WORDS = f"{__name__}.words"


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
def shown_progress(label: str) -> Iterator["Watcher"]:
    from racecraft.local.jobs import Watcher

    has_bar, logged_at = sys.stderr.isatty(), time.monotonic()
    bar: Any = click.progressbar(
        length=BAR_STEPS, label=label, file=sys.stderr, hidden=not has_bar, item_show_func=_as_is
    )

    def show(share: float) -> None:
        nonlocal logged_at
        bar.update(round(share * BAR_STEPS) - bar.pos)
        if not has_bar and time.monotonic() > logged_at + LOG_INTERVAL_S:
            logged_at = time.monotonic()
            click.echo(f"{label}: {share:.0%}  {bar.current_item or ''}".rstrip(), err=True)

    def tell(status: str) -> None:
        bar.current_item = status
        bar.render_progress()

    try:
        # A compiled policy runs in this process, and what it prints is no part of the result.
        with bar, redirect_stdout(sys.stderr), _second_interrupt_kills():
            yield Watcher(show, tell)
    except KeyboardInterrupt:
        click.echo("Stopped. The same command resumes it.", err=True)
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


def _as_is(status: Any) -> str | None:
    return status
