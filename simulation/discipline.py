"""What a discipline gives the match loop, the command and the site."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.events import EventFinder
from simulation.layout import Channel, Control, Sensor
from simulation.seats.base import Briefing
from simulation.seats.dialect import Dialect

if TYPE_CHECKING:
    from PIL.Image import Image

    from simulation.results import Presentation
    from simulation.scoring.template import Template
    from simulation.telemetry.analyst import Analyst

Json = dict[str, Any]


@dataclass(frozen=True)
class Venue:
    """A venue as replays and the database keep it. Only its discipline reads `document`."""

    name: str
    document: Json


@dataclass(frozen=True)
class Outcome:
    """What one seat achieved."""

    score: float
    position: int  # from 1; shared only in a draw
    finished: bool  # it did the whole task: all the laps, or all the time without retiring
    retired: str = ""  # why the rules, rather than its controller, took it out
    measures: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Starter:
    """A working entry for a newcomer to change."""

    language: str  # as people write it
    entry: Entry
    file_to_edit: str


class World(Protocol):
    """One episode in progress."""

    observations: NDArray[Any]  # a row of bytes per seat, updated in place by `step`
    active: NDArray[np.bool_]  # which seats still act, updated in place
    frame_rows: int

    def step(self, actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
        """Advance a tick by a row of rounded actions per seat, and fill `frame` with the result.
        False when that tick was the last."""

    def draw(self, frame: NDArray[np.int32]) -> None:
        """Fill `frame` with the present state."""

    def retire(self, seat: int) -> None:
        """Take out a seat whose controller failed. It keeps what it has achieved."""

    def state_bytes(self) -> bytes:
        """The exact state, for the digest."""

    def outcomes(self) -> list[Outcome]: ...


class Discipline(ABC):
    """A kind of contest. Methods raise `BadInput` for anything wrong that a user gave."""

    name: str
    title: str
    engine_version: int  # rises whenever the same actions would give another digest
    tick_seconds: float
    max_seats: int
    higher_is_better: bool
    score_unit: str
    controls: tuple[Control, ...]
    channels: tuple[Channel, ...]
    declarations: tuple[str, ...] = ()
    venue_files: str = ""  # a sentence on the files that `read_venue` takes
    methods: tuple[str, ...] = ()  # of training

    @abstractmethod
    def venue_names(self) -> list[str]:
        """The shipped venues, the ordinary one first."""

    @abstractmethod
    def load_venue(self, name_or_path: str) -> Venue: ...

    def read_venue(self, filename: str, data: bytes) -> Venue:
        """A venue from a file's bytes alone. It opens nothing, so it is safe for uploads."""
        raise BadInput(f"{self.title} takes no venue files.")

    @abstractmethod
    def generate_venue(self, seed: int) -> Venue:
        """A valid venue. Neither its name nor its document gives the seed away."""

    @abstractmethod
    def venue_facts(self, venue: Venue) -> Json: ...

    @abstractmethod
    def venue_picture(self, venue: Venue) -> "Image": ...

    @abstractmethod
    def scene(self, venue: Venue) -> Json:
        """What the discipline's drawing module needs to draw the venue."""

    def event_finder(self, presentation: "Presentation") -> EventFinder:
        """Finds what is worth telling in one match's frames, live or from its replay."""
        return EventFinder()

    @abstractmethod
    def sample_names(self) -> list[str]: ...

    @abstractmethod
    def sample(self, name: str) -> Entry: ...

    def starters(self) -> dict[str, Starter]:
        """By the language's name in commands and addresses."""
        simple = self.sample("simple")
        return {"python": Starter("Python", simple, simple.main)}

    @abstractmethod
    def templates(self) -> Mapping[str, "Template"]:
        """Ready-made competitions, by slug."""

    @abstractmethod
    def rules(self, given: Mapping[str, Any]) -> Json:
        """All the rules: those given, checked and converted, and the defaults for the rest.
        The match loop itself reads one of them: `lag`, for `LaggingSeat`."""

    @abstractmethod
    def check_rules(self, rules: Mapping[str, Any]) -> Json:
        """A short match that shows whether an upload works under these rules."""

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        """A sentence for each thing about valid rules that their author may not have meant."""
        return []

    @abstractmethod
    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        """About how long a match of fair controllers lasts, to tell how long a stage will take."""

    @abstractmethod
    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]: ...

    def dialect(self, briefing: Briefing) -> Dialect:
        """How to talk to an entry that is a program of its own rather than a Python class."""
        raise BadInput(f"{self.title} takes only Python controllers.")

    @abstractmethod
    def describe_rules(self) -> dict[str, str]:
        """A sentence for each rule."""

    @abstractmethod
    def seat_setup(self, declared: Mapping[str, Any]) -> Json:
        """A seat's settings from what its controller declares, with defaults for the rest."""

    @abstractmethod
    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World: ...

    def analyst(self) -> "Analyst":
        """What telemetry and ghost races need to know."""
        raise BadInput(f"{self.title} has no telemetry.")
