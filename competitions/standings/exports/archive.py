"""A competition's archive: a zip of documents and replays, as docs/reference/exports.md sets out.

Nothing here loads Django, so an archive can be read where there is no site.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from competitions.standings.boards import Names
from simulation.errors import BadInput
from simulation.files.archives import DAMAGE, inflate, unwrapped
from simulation.scoring.attendance import UNCHANGED, Attendance, Draw
from simulation.scoring.runs import Run
from simulation.scoring.template import StageSpec
from simulation.validation import check_value_count, validator_of
from simulation.verification import Mismatch

FORMAT_VERSION = 2  # format 1 lacks the fields that have defaults
MAX_MEMBER_BYTES = 256 * 2**20
MAX_VALUES = 20_000_000  # of one document
PIECE_BYTES = 2**19  # sending a piece costs several times as much as reading a small replay

FORMAT = "archive.json"
COMPETITION = "competition.json"
STANDINGS = "standings.json"
_FIRST_NAME_OFFSET = 30  # in any zip

T = TypeVar("T")


@dataclass(frozen=True)
class Version:
    """All that a later format is sure to share with this one."""

    racecraft_archive: int


@dataclass(frozen=True)
class Format(Version):
    sha256: dict[str, str] = field(default_factory=dict)  # of each other document


@dataclass(frozen=True)
class ArchivedVenue:
    number: int  # of its member
    label: str  # stands for its name in standings from before the release


@dataclass(frozen=True)
class ArchivedCompetition:
    title: str
    description: str
    discipline: str
    venue_noun: str
    stages: tuple[StageSpec, ...]  # the ranked ones, finished or not
    entries: dict[int, Names]
    rules: str = ""  # Markdown
    closed_at: datetime | None = None
    time_zone: str = "UTC"
    counting: str = "latest"
    former_names: dict[int, list[str]] = field(default_factory=dict)  # by entrant


@dataclass(frozen=True)
class ArchivedMatch:
    number: int  # as on the site
    digest: str
    runs: tuple[Run, ...]  # in starting order


@dataclass(frozen=True)
class ArchivedStage:
    seed: int  # derived one way, so it gives this stage's matches and nothing else
    field: tuple[int, ...]
    matches: tuple[ArchivedMatch, ...]
    venues: tuple[ArchivedVenue, ...] = ()
    attendance: Attendance = UNCHANGED
    draw: Draw | None = None
    # For the reader: how it was run, with every default filled in.
    rules: dict[str, Any] | None = None
    limits: dict[str, Any] | None = None
    versions: tuple[dict[str, Any], ...] = ()  # each set that played some of its matches


def venue_member(number: int) -> str:
    return f"venues/{number}.json"


def results_member(stage_key: str) -> str:
    return f"results/{stage_key}.json"


def replay_member(number: int) -> str:
    return f"replays/match-{number}.replay"


def write_archive(texts: dict[str, bytes], replays: Iterable[tuple[int, bytes]]) -> Iterator[bytes]:
    """The file in pieces, with few replays in memory at a time. Members have no date, so the
    same results give the same bytes."""
    outlet = _Outlet()
    first = to_json(Format(FORMAT_VERSION, {name: _sha256(text) for name, text in texts.items()}))
    with zipfile.ZipFile(outlet, "w") as archive:
        for name, text in ({FORMAT: first} | texts).items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
            yield outlet.take()
        for number, replay in replays:
            archive.writestr(zipfile.ZipInfo(replay_member(number)), replay)
            if outlet.size >= PIECE_BYTES:
                yield outlet.take()
    yield outlet.take()


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class _Outlet(io.RawIOBase):
    """It cannot seek, so `zipfile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    @property
    def size(self) -> int:
        return len(self._written)

    def take(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


def is_archive(path: Path) -> bool:
    """True too for one whose download broke off, which is no longer a zip."""
    with suppress(BadInput), _reading(path.name), path.open("rb") as file:
        file.seek(_FIRST_NAME_OFFSET)
        return file.read(len(FORMAT)) == FORMAT.encode() or bool(
            {FORMAT, COMPETITION} & dict(unwrapped(zipfile.ZipFile(file))).keys()
        )
    return False


class Archive:
    """An open archive. A damaged member raises `BadInput`, and a missing one `Mismatch`."""

    def __init__(self, path: Path) -> None:
        with _reading("its list of contents"):
            self._zip = zipfile.ZipFile(path)
            # In a file that is cut short, `zipfile` finds the list of the last whole replay.
            if all(member.header_offset for member in self._zip.infolist()):
                self._zip.close()
                raise ValueError("the file is cut short, so download it again")
        self._listed = unwrapped(self._zip)
        self._members = dict(self._listed)
        self._read: set[zipfile.ZipInfo] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def require_known_format(self) -> None:
        version = self.document(FORMAT, Version).racecraft_archive
        if not 1 <= version <= FORMAT_VERSION:
            raise BadInput(
                f"This archive has format {version}, and this release reads up to format "
                f"{FORMAT_VERSION}. Upgrade Racecraft to verify it."
            )

    def document(self, name: str, kind: type[T]) -> T:
        data = self.read(name)
        with _reading(name):
            check_value_count(data, MAX_VALUES)
        try:
            return validator_of(kind).validate_json(data)  # type: ignore[arg-type]
        except ValidationError as error:
            first = error.errors()[0]
            place = " ".join([name, *map(str, first["loc"])])
            raise BadInput(f"The archive is damaged at {place}: {first['msg']}.") from error

    def read(self, name: str) -> bytes:
        try:
            member = self._members[name]
        except KeyError:
            raise Mismatch(f"{name} is missing") from None
        self._read.add(member)
        with _reading(name):
            if member.file_size > MAX_MEMBER_BYTES:
                raise ValueError(f"it is larger than {MAX_MEMBER_BYTES // 2**20} MB")
            return inflate(self._zip, member)

    def require_nothing_else_changed(self) -> None:
        """Call once all that belongs has been read. Checksums cover what follows from no match,
        such as the title."""
        checksums = self.document(FORMAT, Format).sha256
        for name, member in self._listed:
            if member not in self._read:
                raise Mismatch(f"{name} belongs to no stage, or is there twice")
            is_document = name.endswith(".json") and name != FORMAT
            if is_document and checksums.get(name) != _sha256(self.read(name)):
                raise Mismatch(f"{name} does not have the checksum that {FORMAT} gives")


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        cause = str(error).removesuffix(".") or "it ends early"
        raise BadInput(f"The archive is damaged at {place}: {cause}.") from error
