"""Which seat an entry takes. The command and the workers both ask here."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from simulation.discipline import Discipline
from simulation.entry.model import Entry
from simulation.errors import SandboxUnavailable
from simulation.sandbox import NEEDS_LINUX
from simulation.seats.base import Seat
from simulation.seats.limits import Limits

if TYPE_CHECKING:
    from simulation.seats.building import Shelf


def seat_for(
    entry: Entry,
    discipline: Discipline,
    shelf: "Shelf",
    *,
    limits: Limits = Limits(),  # noqa: B008
    private: Sequence[Path] = (),
    trusted: bool = False,
) -> Seat:
    """Raises `BadInput` for a program that this machine cannot run.

    A program is never trusted: only in the sandbox can each have the same port to itself.
    """
    # Imported here because the sandbox needs Linux and a trusted seat must not.
    if entry.is_program:
        _require_linux()
        from simulation.sandbox.availability import refuse_unless_runnable

        refuse_unless_runnable(entry, is_built=shelf.is_filled())
        from simulation.seats.program import ProgramSeat

        return ProgramSeat(entry, discipline.dialect, shelf, limits, private)
    return python_seat(entry, limits=limits, trusted=trusted)


def python_seat(entry: Entry, *, limits: Limits = Limits(), trusted: bool) -> Seat:  # noqa: B008
    if trusted:
        from simulation.seats.trusted import TrustedSeat

        return TrustedSeat(entry)
    _require_linux()
    from simulation.seats.sandboxed import SandboxedSeat

    return SandboxedSeat(entry, limits)


def _require_linux() -> None:
    if sys.platform != "linux":
        raise SandboxUnavailable(NEEDS_LINUX)
