"""The replay file: a zip of JSON documents and packed chunks. See docs/reference/replays.md."""

import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import IO, Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError
from pydantic_core import from_json, to_json

from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.files.archives import DAMAGE, inflate, unwrapped
from simulation.packing import pack, unpack
from simulation.recording import CHUNK_TICKS
from simulation.results import MatchResult, MatchSpec, Presentation, SeatResult
from simulation.validation import check_value_count, validator_of

FORMAT_VERSION = 1
MAX_MEMBER_BYTES = 64 * 2**20
MAX_FRAME_ROWS = 160  # a full arena has 128; finding overtakes takes memory for every pair
MAX_VALUES = 5_000_000  # of one document


@dataclass(frozen=True)
class Record:
    """What simulating the match again needs, beside the actions, and what it must give."""

    engine_version: int
    spec: MatchSpec
    setups: tuple[Json, ...]
    action_width: Annotated[int, Field(ge=1, le=1000)]
    result: MatchResult
    lesson_steps: int = 0  # that a learner took before the first tick


class ReplayWriter:
    def __init__(self, file: IO[bytes], presentation: Presentation) -> None:
        self._zip = zipfile.ZipFile(file, "w")
        self._smooth = [channel.smooth for channel in presentation.channels]
        self._chunks = 0
        self._action_width = 0
        self._lesson_steps = 0
        self._write_json("format.json", {"racecraft_replay": FORMAT_VERSION})
        self._write_json("presentation.json", presentation)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def add_chunk(self, actions: NDArray[np.int16], frames: NDArray[np.int32]) -> None:
        self._action_width = actions.shape[2]
        for kind, packed in (
            ("actions", pack(actions, [False] * self._action_width)),
            ("frames", pack(frames, self._smooth)),
        ):
            self._zip.writestr(zipfile.ZipInfo(f"{kind}/{self._chunks}"), packed)
        self._chunks += 1

    def add_late_answers(self, seat: int, ticks: Sequence[int]) -> None:
        data = np.array(ticks, "<i4").tobytes()
        self._zip.writestr(zipfile.ZipInfo(f"late/{seat}"), data, zipfile.ZIP_DEFLATED)

    def add_lessons(self, packed_chunks: Sequence[bytes], steps: int) -> None:
        self._lesson_steps = steps
        for chunk, packed in enumerate(packed_chunks):
            self._zip.writestr(zipfile.ZipInfo(f"lessons/{chunk}"), packed)

    def finish(
        self, spec: MatchSpec, engine_version: int, setups: Sequence[Json], result: MatchResult
    ) -> None:
        # A replay may become public, so nothing that a controller wrote goes into it.
        public = tuple(SeatResult(r.name, r.outcome, r.failure) for r in result.results)
        result = replace(result, results=public)
        record = Record(
            engine_version, spec, tuple(setups), self._action_width, result, self._lesson_steps
        )
        self._write_json("record.json", record)

    def _write_json(self, name: str, value: object) -> None:
        self._zip.writestr(zipfile.ZipInfo(name), to_json(value), zipfile.ZIP_DEFLATED)


class Replay:
    """An open replay. Each part is read when asked for; a damaged one raises `BadInput`."""

    def __init__(self, file: Path | IO[bytes]) -> None:
        with _reading():
            self._zip = zipfile.ZipFile(file)
            self._members = dict(unwrapped(self._zip))
            version = from_json(self._document("format.json"))["racecraft_replay"]
        if version != FORMAT_VERSION:
            raise BadInput(
                f"This replay has format {version!r}, and this release reads format "
                f"{FORMAT_VERSION}. Upgrade Racecraft to open it."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    @cached_property
    def presentation(self) -> Presentation:
        with _reading():
            shown = validator_of(Presentation).validate_json(self._document("presentation.json"))
            _check_layout(shown)
        return shown

    @cached_property
    def record(self) -> Record:
        with _reading():
            return validator_of(Record).validate_json(self._document("record.json"))

    @property
    def frame_count(self) -> int:
        """Frame n is the state after n ticks. Chunk k starts at frame k * CHUNK_TICKS."""
        return self.record.result.ticks + 1

    @property
    def chunk_count(self) -> int:
        return -(-self.frame_count // CHUNK_TICKS)

    def packed_frames(self, chunk: int) -> bytes:
        """A chunk's frames as `packing.pack` made them."""
        with _reading():
            return self._read(f"frames/{chunk}")

    def frames(self, chunk: int) -> NDArray[np.int32]:
        smooth = [channel.smooth for channel in self.presentation.channels]
        return self._unpack("frames", chunk, self.frame_count, self.presentation.frame_rows, smooth)

    def actions(self, chunk: int) -> NDArray[np.int32]:
        rough = [False] * self.record.action_width
        return self._unpack("actions", chunk, self.frame_count, len(self.record.spec.names), rough)

    def lessons(self, width: int) -> Iterator[NDArray[np.int32]]:
        """The chunks of a learner's actions before the first tick. Action 0 is zeros here too."""
        count = self.record.lesson_steps + 1
        for chunk in range(-(-count // CHUNK_TICKS)):
            yield self._unpack("lessons", chunk, count, 1, [False] * width)

    def late_answers(self, seat: int) -> NDArray[np.int32] | None:
        """Under the lag rule, a row for each: the tick on which it was asked for, and the one on
        which it was due. None if the replay does not tell."""
        if f"late/{seat}" not in self._members:
            return None
        with _reading():
            return np.frombuffer(self._read(f"late/{seat}"), "<i4").reshape(-1, 2)

    def _unpack(
        self, kind: str, chunk: int, count: int, rows: int, smooth: list[bool]
    ) -> NDArray[np.int32]:
        ticks = min(CHUNK_TICKS, count - chunk * CHUNK_TICKS)
        with _reading():
            if not 0 < 4 * ticks * rows * len(smooth) <= MAX_MEMBER_BYTES:
                raise ValueError("its chunks have an impossible size")
            return unpack(self._read(f"{kind}/{chunk}"), ticks, rows, smooth)

    def _document(self, name: str) -> bytes:
        check_value_count(data := self._read(name), MAX_VALUES)
        return data

    def _read(self, name: str) -> bytes:
        if not (member := self._members.get(name)):
            raise ValueError(f"it has no {name}")
        if member.file_size > MAX_MEMBER_BYTES:
            raise ValueError(f"{name} is larger than {MAX_MEMBER_BYTES // 2**20} MB")
        return inflate(self._zip, member)


def _check_layout(shown: Presentation) -> None:
    """Readers size their arrays by these, and divide by them."""
    if not all(0 < count <= MAX_FRAME_ROWS for count in (shown.frame_rows, len(shown.names))):
        raise ValueError("it has an impossible number of seats or rows")
    steps = [channel.steps_per_unit for channel in shown.channels]
    if not (0 < shown.tick_seconds <= 3600 and all(0 < each < 2**31 for each in steps)):
        raise ValueError("its frames have impossible units")


@contextmanager
def fitting_together() -> Iterator[None]:
    """For work on a replay's scene, rules and measures. Their form is up to the engine that wrote
    them, so only using them shows whether they fit the frames."""
    try:
        yield
    except BadInput:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise BadInput("The replay is damaged: its frames do not fit its scene.") from error


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"The replay cannot be read: {error.strerror or error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise BadInput(f"The replay is damaged: {place}: {first['msg']}.") from error
    except (*DAMAGE, KeyError, TypeError) as error:
        cause = str(error.args[0]).removesuffix(".") if error.args else "it ends early"
        raise BadInput(f"This is not a replay, or it is damaged: {cause}.") from error
