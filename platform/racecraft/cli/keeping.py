"""What `backup`, `restore` and `move` share."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.options import echo_json, printable
from racecraft.keeping.contents import Contents, Progress
from simulation.names import counted

if TYPE_CHECKING:
    from racecraft.keeping.restore import Restored

missing_option = click.option(
    "--allow-missing", is_flag=True, help="Go on without the files that the site has lost."
)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """On a terminal, one line that changes. Elsewhere, a line every ten seconds."""
    is_terminal = sys.stderr.isatty()
    start, interval_s = ("\r\033[K", 0.1) if is_terminal else ("", 10)
    shown_at = 0 if is_terminal else time.monotonic()

    def show(job: str, done: int, total: int) -> None:
        nonlocal shown_at
        if (now := time.monotonic()) > shown_at + interval_s:
            shown_at = now
            click.echo(f"{start}{job}: {done / max(total, 1):.0%}", nl=not is_terminal, err=True)

    # So that a service manager's stop cleans up as Ctrl-C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield show
    finally:
        signal.signal(signal.SIGTERM, before)
        click.echo(start, nl=False, err=True)


def report(sentence: str, contents: Contents, as_json: bool, **more: Any) -> None:
    """`sentence` has a {} for what the site holds."""
    summary, missing = contents.summary, contents.missing
    files = summary.files - len(missing)
    if missing:
        lost = f"{counted(len(missing), 'file')} that the database names, such as {missing[0]}"
        click.echo(printable(f"Warning: the site has lost {lost}."), err=True)
    if as_json:
        about = {"release": summary.release, "taken_at": summary.taken_at.isoformat()}
        echo_json(about | {"rows": summary.rows, "files": files, "missing": missing} | more)
    else:
        held = f"{counted(summary.rows, 'row')} and {counted(files, 'file')}"
        click.echo(printable(sentence.replace("{}", held, 1)))


def report_restored(sentence: str, restored: "Restored", as_json: bool) -> None:
    for column, count in restored.mended.items():
        click.echo(
            f"Warning: PostgreSQL cannot hold NUL, so it became U+FFFD in "
            f"{counted(count, 'value')} of {column}.",
            err=True,
        )
    if restored.requeued:
        sentence += f"\nMatches that were being played, and are queued again: {restored.requeued}."
    report(sentence, restored.contents, as_json, requeued=restored.requeued, mended=restored.mended)
