"""What `backup`, `restore` and `move` share."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.shared.output import echo, echo_json, remark
from racecraft.cli.shared.progress import Progress
from racecraft.keeping.contents import Contents
from simulation.names import counted

if TYPE_CHECKING:
    from racecraft.keeping.restore import Restored

missing_option = click.option(
    "--allow-missing", is_flag=True, help="Go on without the files that the site has lost."
)


@contextmanager
def stoppable_progress() -> Iterator[Callable[[str, int, int], None]]:
    # So that a service manager's stop cleans up as Ctrl-C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Progress() as progress:
            yield progress.count
    finally:
        signal.signal(signal.SIGTERM, before)


def report(sentence: str, contents: Contents, as_json: bool, **more: Any) -> None:
    """`sentence` has a {} for what the site holds."""
    summary, missing = contents.summary, contents.missing
    files = summary.files - len(missing)
    if missing:
        lost = f"{counted(len(missing), 'file')} that the database names, such as {missing[0]}"
        remark(f"Warning: the site has lost {lost}.")
    if as_json:
        about = {"release": summary.release, "taken_at": summary.taken_at.isoformat()}
        echo_json(about | {"rows": summary.rows, "files": files, "missing": missing} | more)
    else:
        held = f"{counted(summary.rows, 'row')} and {counted(files, 'file')}"
        echo(sentence.replace("{}", held, 1))


def report_restored(sentence: str, restored: "Restored", as_json: bool) -> None:
    for column, count in restored.mended.items():
        remark(
            f"Warning: PostgreSQL cannot hold NUL, so it became U+FFFD in "
            f"{counted(count, 'value')} of {column}."
        )
    if restored.requeued:
        sentence += f"\nMatches that were being played, and are queued again: {restored.requeued}."
    report(sentence, restored.contents, as_json, requeued=restored.requeued, mended=restored.mended)
