"""Replays on this machine, opened for watching."""

from collections.abc import Iterator, Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode

from competitions.matches.live.playback import event_messages
from racecraft.local.matches import PathLike, Played, whole_file
from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.names import one_line
from simulation.replay import Replay
from simulation.telemetry import answers, ghosts, sheet
from simulation.telemetry.rerun import Rerun
from simulation.telemetry.seat import Columns, Telemetry

CAMERAS = ("overview", "follow", "chase", "director")
NOTEBOOK_HEIGHT_PX = 560
WITH_TELEMETRY_PX = 960


def watch(
    *replays: PathLike | Played,
    tick: int | None = None,
    seat: int | None = None,
    camera: str | None = None,
    telemetry: bool = False,
) -> "Screening":
    """A replay's file or the result of `run`; several solo runs are laid over each other.

    It opens at `tick`, with `camera` on `seat`. With `telemetry`, a notebook or a saved page also
    holds what every seat sensed and did, but never what it printed.
    """
    screening = Screening(replays, with_telemetry=telemetry)
    screening.open_at(tick, seat, camera)
    return screening


class Screening:
    """It shows itself in a notebook."""

    def __init__(
        self, sources: Sequence[PathLike | Played], *, with_telemetry: bool = False
    ) -> None:
        if not sources:
            raise BadInput("Give at least one replay.")
        runs = [_Run(source) for source in sources]
        self.file = runs[0].file if len(runs) == 1 else _merged(runs)
        self.replay = Replay(BytesIO(self.file))
        self.last_tick = self.replay.frame_count - 1
        self.start = ""
        self._with_telemetry = with_telemetry
        self._seats = [(run, seat) for run in runs for seat in range(len(run.names))]
        if runs[0].replay.presentation.ghosts:
            self._seats = []

    def __repr__(self) -> str:
        shown = self.replay.presentation
        return f"<Replay of {', '.join(shown.names)} on {shown.venue_name}>"

    def _repr_html_(self) -> str:
        height = WITH_TELEMETRY_PX if self._with_telemetry else NOTEBOOK_HEIGHT_PX
        # A frame keeps its styles, keys and modules apart from the notebook's and from each other.
        return (
            f'<iframe title="{escape(repr(self)[1:-1])}" width="100%" '
            f'height="{height}" style="border: 0" allow="fullscreen *" '
            f'sandbox="allow-scripts allow-downloads allow-forms" '
            f'srcdoc="{escape(self.html())}"></iframe>'
        )

    def open_at(self, tick: int | None, seat: int | None, camera: str | None) -> None:
        if tick is not None and tick not in range(self.last_tick + 1):
            raise BadInput(f"This replay has no tick {tick}. They go from 0 to {self.last_tick}.")
        if seat is not None:
            self._check_seat(seat)
        if camera not in (None, *CAMERAS):
            raise BadInput(f"There is no camera {camera!r}. Choose from {', '.join(CAMERAS)}.")
        state = {"tick": tick, "seat": seat, "camera": camera}
        self.start = urlencode({name: it for name, it in state.items() if it is not None})

    def html(self) -> str:
        """One page that plays offline."""
        from racecraft.portable.page import offline_page  # it loads Django's templates

        telemetry = self._embedded_telemetry() if self._with_telemetry else []
        return offline_page(self.replay, start=self.start, telemetry=list(telemetry))

    def save_html(self, path: PathLike) -> None:
        with whole_file(path, "page") as file:
            file.write(self.html().encode())

    def save_csv(self, path: PathLike, seat: int = 0) -> None:
        with whole_file(path, "table") as file:
            file.writelines(sheet.csv_parts(self.telemetry(seat)))

    def columns(self, seat: int = 0) -> Columns:
        """The numbers of a seat's CSV, by header, as `pandas.DataFrame` takes them."""
        return sheet.columns(self.telemetry(seat))

    def telemetry(self, seat: int, *, with_output: bool = True) -> Telemetry:
        self._check_seat(seat)
        if not self._seats:
            raise BadInput("This race was merged from solo runs. Their own replays have telemetry.")
        run, own_seat = self._seats[seat]
        printed = run.printed.get(own_seat, ()) if with_output else ()
        return Telemetry(run.replay, own_seat, printed, run.rerun)

    @property
    def analysed_names(self) -> tuple[str, ...]:
        """Of the seats that have telemetry."""
        return self.replay.presentation.names[: len(self._seats)]

    def _embedded_telemetry(self) -> Iterator[Json]:
        for seat, name in enumerate(self.analysed_names):
            everything = answers.everything(self.telemetry(seat, with_output=False))
            yield {"seat": seat, "name": name, "answers": everything}

    def _check_seat(self, seat: int) -> None:
        count = len(self.replay.presentation.names)
        if seat not in range(count):
            raise BadInput(f"This replay has no seat {seat}. They go from 0 to {count - 1}.")


class _Run:
    """One replay. A file is read through, so that damage is found before anything is shown."""

    def __init__(self, source: PathLike | Played) -> None:
        if isinstance(source, Played):
            self.file, self.stem = source.replay, ""
            self.printed = dict(enumerate(result.report.printed for result in source.results))
        else:
            self.file, self.stem = _read(Path(source)), Path(source).stem
            self.printed = {}
        self.replay = Replay(BytesIO(self.file))
        self.names = self.replay.presentation.names
        self.rerun = Rerun(self.replay)


def _read(path: Path) -> bytes:
    try:
        with Replay(path) as replay:
            for chunk in range(max(replay.chunk_count, 1)):
                replay.frames(chunk)
                replay.actions(chunk)
            next(event_messages(replay))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    return path.read_bytes()


def _merged(runs: Sequence[_Run]) -> bytes:
    """Runs of one controller are told apart by their files' names."""
    is_ambiguous = len({run.names for run in runs}) < len(runs)
    names = [one_line(run.stem) or "run" for run in runs] if is_ambiguous else None
    return ghosts.merge([run.replay for run in runs], names)
