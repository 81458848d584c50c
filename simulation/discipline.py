"""What a discipline gives the match loop, the command and the site."""

import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulation import samples
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.events import EventFinder
from simulation.layout import Channel, Control, Sensor
from simulation.names import one_line, with_article
from simulation.rules import MatchRules
from simulation.samples import Starter
from simulation.schooling.curriculum import Curriculum
from simulation.schooling.rules import check_budget, doubts_about_budget, mode_of
from simulation.seats.base import Briefing
from simulation.seats.dialect import Dialect
from simulation.validation import Strict, validated
from simulation.world import World

if TYPE_CHECKING:
    from PIL.Image import Image

    from simulation.results import Presentation
    from simulation.scoring.template import Template
    from simulation.telemetry.analyst import Analyst
    from simulation.training.method import Experiment, Method

Json = dict[str, Any]

GENERATED = "generated:"
_SHARED_LEARNERS = Path(__file__).parent / "schooling" / "learners"


@dataclass(frozen=True)
class Venue:
    """A venue as replays and the database keep it. Only its discipline reads `document`."""

    name: str
    document: Json


class Discipline(ABC):
    """A kind of contest. Methods raise `BadInput` for anything wrong that a user gave."""

    name: str
    title: str
    engine_version: int  # rises whenever the same actions would give another digest
    tick_seconds: float
    longest_airing_s = math.inf  # the broadcast of a longer match leaves out its middle
    max_seats: int
    higher_is_better: bool
    knows_optimum = False  # its outcomes have the measures that `scoring.optimality` ranks by
    is_learnt_by_heart = False  # many of its controllers work only on venues that they know
    score_unit: str
    score_note = ""  # what the rule of a stage of solo runs says of scores and failures
    counts_goals = False  # two sides score, and each outcome has the measure `goal_difference`
    is_race = True  # its matches are called races
    task_name = ""  # which of its `tasks` this is
    controls: tuple[Control, ...]
    channels: tuple[Channel, ...]
    rules_model: type[MatchRules]
    setup_model: type[Strict] = Strict  # what a controller may declare, as its attributes
    check_ticks = 200  # of the match that checks an upload
    starter_sample = "simple"
    venue_noun = "venue"
    venue_folder = "venues"  # of the shipped ones, a file each
    ordinary_venue: str
    venue_files = ""  # a sentence on the files that `parse_venue` takes
    max_venue_bytes = 2**20
    rules_with_more_kernels: tuple[Json, ...] = ()  # than the default rules need
    curriculum: Curriculum | None = None  # where it has the rules of a learning match

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @property
    def _a_file(self) -> str:
        return f"{with_article(self.venue_noun)} file"

    @property
    def declarations(self) -> tuple[str, ...]:
        return tuple(self.setup_model.model_fields)

    @property
    def match_noun(self) -> str:
        return "race" if self.is_race else "match"

    def at(self, venue: Venue) -> "Discipline":
        """The one of its `tasks` that is played there. Read seats and scores through this."""
        return self

    def tasks(self) -> Mapping[str, "Discipline"]:
        """Its forms, by `task_name`. Each has its own venues, and may have its own seats, sensors,
        controls and score. The ordinary one has no name."""
        return {"": self}

    def task(self, name: str) -> "Discipline":
        if name not in (tasks := self.tasks()):
            raise BadInput(f"{self.title} has no task {name!r}.")
        return tasks[name]

    def venue_names(self) -> list[str]:
        """The shipped venues, the ordinary one first."""
        return sorted(self._shipped_venues(), key=lambda name: (name != self.ordinary_venue, name))

    def _shipped_venues(self) -> dict[str, Path]:
        return {path.stem: path for path in (self.folder / self.venue_folder).glob("*.*")}

    def load_venue(self, name_or_path: str) -> Venue:
        if shipped := self._shipped_venues().get(name_or_path.lower()):
            return self.open_venue(shipped)
        if name_or_path.startswith(GENERATED):
            seed = name_or_path.removeprefix(GENERATED)
            if not (seed.isdecimal() and len(seed) <= 80):
                raise BadInput(f"{GENERATED} takes a whole number as its seed, as in {GENERATED}7.")
            return self.generate_venue(int(seed))
        try:
            return self.open_venue(Path(name_or_path))
        except FileNotFoundError:
            raise BadInput(
                f"There is no {self.venue_noun} {name_or_path!r}. Give {self._a_file}, "
                f"{GENERATED}SEED, or one of: {', '.join(self.venue_names())}."
            ) from None
        except OSError as error:
            raise BadInput(f"{name_or_path} cannot be read: {error.strerror}.") from error

    def open_venue(self, path: Path) -> Venue:
        """A venue on this machine. It may be a folder, or have other files beside it."""
        with path.open("rb") as file:
            return self.read_venue(path.name, file.read(self.max_venue_bytes + 1))

    def read_venue(self, filename: str, data: bytes) -> Venue:
        """A venue from a file's bytes alone. It opens nothing, so it is safe for uploads."""
        try:
            if len(data) > self.max_venue_bytes:
                most = f"{self.max_venue_bytes // 2**20} MB"
                raise BadInput(f"It is larger than {self._a_file} may be, {most}.")
            return self.parse_venue(filename, data)
        except BadInput as error:
            raise BadInput(f"{one_line(filename)}: {str(error).removesuffix('.')}.") from error

    @abstractmethod
    def parse_venue(self, filename: str, data: bytes) -> Venue:
        """For `read_venue`, which puts the file's name before any refusal."""

    @abstractmethod
    def generate_venue(self, seed: int) -> Venue:
        """A valid venue. Neither its name nor its document gives the seed away."""

    def venue_facts(self, venue: Venue, rules: Json) -> Json:
        """Its figures, for `racecraft venue` and its page."""
        return {}

    @abstractmethod
    def venue_picture(self, venue: Venue) -> "Image": ...

    @abstractmethod
    def scene(self, venue: Venue, rules: Json) -> Json:
        """What the discipline's drawing module needs to draw the venue."""

    def event_finder(self, presentation: "Presentation") -> EventFinder:
        """Finds what is worth telling in one match's frames, live or from its replay."""
        return EventFinder()

    def sample_names(self) -> list[str]:
        return samples.sample_names(self.folder / "samples")

    def learner_names(self) -> list[str]:
        """The further samples that are for learning matches."""
        return sorted(chain.from_iterable(map(samples.sample_names, self._learner_folders)))

    def all_sample_names(self) -> list[str]:
        return [*self.sample_names(), *self.learner_names()]

    @property
    def _learner_folders(self) -> tuple[Path, ...]:
        return (self.folder / "learners", _SHARED_LEARNERS) if self.curriculum else ()

    def samples_for(self, rules: Mapping[str, Any]) -> list[str]:
        """Those that can play under these rules."""
        if self.curriculum and (mode := mode_of(rules)):
            return list(self.curriculum.samples(mode))
        return self.sample_names()

    def sample(self, name: str) -> Entry:
        return samples.sample([self.folder / "samples", *self._learner_folders], name)

    def starters(self) -> dict[str, Starter]:
        """By the language's name in commands and addresses."""
        return self._starting_from(self.starter_sample)

    def starters_for(self, rules: Mapping[str, Any]) -> dict[str, Starter]:
        """Those that work under these rules."""
        if not mode_of(rules):
            return self.starters()
        return self._starting_from(self.samples_for(rules)[0])

    def _starting_from(self, sample: str) -> dict[str, Starter]:
        entry = self.sample(sample)
        return {"python": Starter("Python", entry, entry.main)}

    def templates(self) -> Mapping[str, "Template"]:
        """Ready-made competitions, by slug: the `TEMPLATES` of its `templates.py`."""
        return self._part("templates", "TEMPLATES") or {}

    def methods(self) -> Mapping[str, "Method"]:
        """Of training, by name: the `METHODS` of its package `training`, and `tune`."""
        from simulation.training.method import tuning_method

        return {**(self._part("training", "METHODS") or {}), "tune": tuning_method(self)}

    def experiments(self) -> Mapping[str, "Experiment"]:
        """For `racecraft reproduce`: the `EXPERIMENTS` there."""
        return self._part("training", "EXPERIMENTS") or {}

    @property
    def has_environment(self) -> bool:
        """Gymnasium and compiled training need its `learning.py`."""
        return bool(find_spec(f"simulation.{self.name}.learning"))

    def _part(self, module: str, name: str) -> Any:
        """What a module of its folder defines, if anything. It is loaded only when needed."""
        path = f"simulation.{self.name}.{module}"
        return find_spec(path) and getattr(import_module(path), name, None)

    def rules(self, given: Mapping[str, Any]) -> Json:
        """All the rules: those given, checked and converted, and the defaults for the rest."""
        return self.rules_model.of(given).model_dump()

    def check_rules(self, rules: Mapping[str, Any]) -> Json:
        """A short match that shows whether an upload works under these rules."""
        return {**rules, "ticks": self.check_ticks, **check_budget(rules)}

    def doubts_about(self, rules: Mapping[str, Any]) -> list[str]:
        """A sentence for each thing about valid rules that their author may not have meant."""
        return doubts_about_budget(self.rules(rules))

    def typical_ticks(self, venue: Venue, rules: Mapping[str, Any]) -> int:
        """About how long a match of fair controllers lasts, to tell how long a stage will take."""
        return self.rules(rules)["ticks"]

    @abstractmethod
    def sensors(self, rules: Mapping[str, Any]) -> tuple[Sensor, ...]: ...

    def dialect(self, briefing: Briefing) -> Dialect:
        """How to talk to an entry that is a program of its own rather than a Python class."""
        raise BadInput(f"{self.title} takes only Python controllers.")

    def describe_rules(self) -> dict[str, str]:
        """A sentence for each rule."""
        fields = self.rules_model.model_fields
        return {name: field.description or "" for name, field in fields.items()}

    def seat_setup(self, declared: Mapping[str, Any]) -> Json:
        """A seat's settings from what its controller declares, with defaults for the rest."""
        return validated(self.setup_model, declared, "Controller").model_dump()

    def seat_info(self, venue: Venue, rules: Json) -> Json:
        """What `reset` is told beside the rules and the layouts."""
        return {}

    @abstractmethod
    def world(self, venue: Venue, rules: Json, seed: int, setups: Sequence[Json]) -> World: ...

    @property
    def has_ghosts(self) -> bool:
        return self.analyst().most_ghosts > 0

    def analyst(self) -> "Analyst":
        """What telemetry and ghost races need to know: the `ANALYST` of its `analysis.py`."""
        from simulation.telemetry.analyst import Analyst

        return self._part("analysis", "ANALYST") or Analyst()
