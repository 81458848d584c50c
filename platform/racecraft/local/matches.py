"""Matches on this machine, with no site or database."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import IO, Any, cast

from racecraft.local.build_cache import CachedBuild
from simulation import verification
from simulation.discipline import Json
from simulation.entry.model import Entry, is_manifest
from simulation.entry.naming import entry_named
from simulation.entry.reading import read_path, split_choice
from simulation.errors import BadInput
from simulation.match import Observer, check_seat_count, play
from simulation.names import numbered
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchResult, MatchSpec
from simulation.samples import SAMPLE_PREFIX
from simulation.seats.base import Briefing, Seat, Undecided
from simulation.seats.choice import seat_for
from simulation.seats.limits import Limits

PathLike = str | os.PathLike[str]
Ask = Callable[[Undecided, str], str]  # given a controller's path too, chooses one of its classes


@dataclass(frozen=True)
class Played(MatchResult):
    """A result with the bytes of its replay. It shows itself in a notebook."""

    replay: bytes = field(default=b"", repr=False)

    def _repr_html_(self) -> str:
        from racecraft.portable.screening import watch

        return watch(self)._repr_html_()


def run(
    discipline: str,
    venue: PathLike,
    *controllers: PathLike,
    seed: int = 0,
    trusted: bool = False,
    replay: PathLike | None = None,
    limits: Limits | None = None,
    **rules: Any,
) -> Played:
    """Play one match. Controllers are paths, `PATH:CLASS` or `sample:NAME`, and other keywords
    are rules."""
    spec, seats = line_up(discipline, venue, controllers, rules, seed, trusted, limits)
    with replay_file(replay) as file:
        return play_and_keep(spec, seats, replay=file)


def line_up(
    discipline: str,
    venue: PathLike,
    controllers: Sequence[PathLike],
    rules: Json,
    seed: int,
    trusted: bool,
    limits: Limits | None = None,
    ask: Ask = Undecided.refuse,
) -> tuple[MatchSpec, list[Seat]]:
    chosen = get_discipline(discipline)
    check_seat_count(chosen, len(controllers), rules)
    given = [os.fspath(controller) for controller in controllers]
    spec = MatchSpec(
        discipline=chosen.name,
        rules=chosen.rules(rules),
        venue=chosen.load_venue(os.fspath(venue)),
        seed=seed,
        names=_names(given),
    )
    entries = [entry_named(chosen, controller) for controller in given]
    private = [entry.folder for entry in entries if entry.folder]

    def seat(entry: Entry) -> Seat:
        shelf = CachedBuild(entry)
        return seat_for(
            entry, chosen, shelf, limits=limits or Limits(), private=private, trusted=trusted
        )

    def asking(controller: str, entry: Entry) -> Seat:
        def reseat(undecided: Undecided) -> Seat:
            path = split_choice(controller)[0]
            return seat(read_path(path, ask(undecided, str(path))))

        return cast(Seat, _Asking(seat(entry), reseat))

    return spec, list(map(asking, given, entries))


class _Asking:
    """A seat whose user is at hand, so a class that is yet to be chosen is no failure."""

    def __init__(self, seat: Seat, reseat: Callable[[Undecided], Seat]) -> None:
        self._seat, self._reseat = seat, reseat

    def open(self, briefing: Briefing) -> Json:
        try:
            return self._seat.open(briefing)
        except Undecided as undecided:
            decided = self._reseat(undecided)
        self._seat.close()
        self._seat = decided
        return decided.open(briefing)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._seat, name)


def play_and_keep(
    spec: MatchSpec,
    seats: Sequence[Seat],
    *,
    replay: IO[bytes] | None = None,
    observer: Observer | None = None,
    check: Callable[[], None] = lambda: None,
) -> Played:
    """Like `play`, and the result keeps the replay."""
    kept = BytesIO()
    result = play(spec, seats, replay=kept, observer=observer, check=check)
    if replay:
        replay.write(kept.getbuffer())
    return Played(**vars(result), replay=kept.getvalue())


def verify(replay: PathLike, progress: Callable[[int, int], None] | None = None) -> MatchResult:
    """The replay's result, once simulating it again has given the same. Else raises `Mismatch`."""
    with Replay(Path(replay)) as opened:
        verification.verify(opened, progress)
        return opened.record.result


def _names(controllers: Sequence[str]) -> tuple[str, ...]:
    """Short names that tell the controllers apart, and keep a replay free of local paths."""
    names = []
    for controller in controllers:
        path, choice = split_choice(controller.removeprefix(SAMPLE_PREFIX))
        path = path.absolute()
        is_main = path.name.lower() == "controller.py" or is_manifest(path.name)
        name = choice.rpartition(":")[2] or (path.parent.name if is_main else path.stem)
        names.append(name.encode(errors="replace").decode() or "controller")
    return numbered(names)


def replay_file(name: PathLike | None) -> AbstractContextManager[IO[bytes] | None]:
    return nullcontext() if name is None else whole_file(name, "replay")


@contextmanager
def whole_file(name: PathLike, what: str) -> Iterator[IO[bytes]]:
    """A file that takes its name only once it is complete, so a broken-off run destroys none.
    One that is left empty is dropped."""
    path = Path(name).absolute()
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is not a file. Give the {what} a file name.")
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        file = partial.open("wb")
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error
    try:
        with file:
            yield file
        if partial.stat().st_size:
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
