"""How every long wait shows that it is getting on."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from racecraft.cli.shared.output import printable

REDRAW_EVERY_S = 0.1
LOG_EVERY_S = 10
ESTIMATE_AFTER_S = 3
CLEAR_LINE = "\r\033[K"


class Progress:
    """On a terminal, one line of standard error that changes and then goes. Elsewhere, or where
    something else `is_printing` too, a new line every ten seconds."""

    def __init__(self, *, is_printing: bool = False) -> None:
        self._stream = sys.stderr  # a trusted controller's own is swapped in while it acts
        self._redraws = self._stream.isatty() and not is_printing
        self._job = ""
        self._began_at = self._shown_at = time.monotonic()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._redraws:
            click.echo(CLEAR_LINE, self._stream, nl=False)

    def show(self, job: str, status: str = "", share: float | None = None) -> None:
        now = time.monotonic()
        if is_new := job != self._job:
            self._job, self._began_at = job, now
        pause_s = REDRAW_EVERY_S if self._redraws else LOG_EVERY_S
        if now < self._shown_at + pause_s and not (is_new and self._redraws):
            return
        self._shown_at = now
        parts = [] if share is None else [f"{share:.0%}", _time_left(now - self._began_at, share)]
        details = ", ".join(filter(None, [*parts, status]))
        line = printable(f"{job}: {details}" if details else f"{job} ...")
        if self._redraws:
            # A line that wrapped could not be cleared.
            line = CLEAR_LINE + line[: shutil.get_terminal_size().columns - 1]
        click.echo(line, self._stream, nl=not self._redraws)

    def count(self, job: str, done: int, total: int) -> None:
        self.show(job, share=done / max(total, 1))


def _time_left(spent_s: float, share: float) -> str:
    if spent_s < ESTIMATE_AFTER_S or not 0 < share < 1:
        return ""
    left_s = spent_s * (1 - share) / share
    return f"about {left_s / 60:.0f} min left" if left_s > 100 else f"about {left_s:.0f} s left"


@contextmanager
def simulating(*, is_printing: bool = False) -> Iterator[Progress]:
    """A progress that also tells when a kernel is not in the cache."""
    from numba.core import event

    class Compiling(event.Listener):
        def on_start(self, started: Any) -> None:
            name = started.data["dispatcher"].py_func.__name__
            progress.show("Compiling for this machine", name)

        def on_end(self, _: Any) -> None: ...

    with (
        Progress(is_printing=is_printing) as progress,
        event.install_listener("numba:compile", Compiling()),
    ):
        yield progress
