"""What a discipline gives the environments, as `class Task` in its `learning.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Discipline, Json, Venue
from simulation.errors import BadInput
from simulation.kernel import kernel
from simulation.pinning import State
from simulation.schooling.rules import refuse_learning
from simulation.world import Outcome

if TYPE_CHECKING:
    from PIL.Image import Image

# A report has a row per seat, all zeros when an episode begins. Its columns are the sum of the
# rewards so far, whether the rules have ended the seat's episode, whether it made a mistake on
# this tick, and then the task's facts.
RETURN, IS_OVER, MISTAKE, FACTS = range(4)

Play = Callable[[Any, NDArray[np.int16], NDArray[np.float64]], bool]


class Kernels(NamedTuple):
    advance: Play
    restart: Play | None = None
    # Fills the observations once a step, where that is too slow for each of its repeated ticks.
    sense: Play | None = None


@dataclass(frozen=True)
class Feature:
    """A sensor as a policy sees it: `low` becomes -1 and `high` 1, and the rest is cut off."""

    sensor: str
    low: float
    high: float
    part: int | None = None  # one of the sensor's values alone, counted row by row


@dataclass(frozen=True)
class Lever:
    """Moves a control from `start` to `end` as one number of an action goes from -1 to 1.
    A control with several values takes as many numbers, from `index` on."""

    index: int
    control: str
    start: float
    end: float


@kernel
def tell(report: NDArray[np.float64], seat: int, values: tuple[float, ...]) -> None:
    for column in range(len(values)):
        report[seat, column] = values[column]


class BaseTask(ABC):
    """One discipline on one venue, under rules that have been checked."""

    agent_noun: ClassVar[str]
    facts: ClassVar[tuple[str, ...]]  # the keys of `info`
    episode_fact: ClassVar[str] = ""  # which of them changes when a match resets its controllers
    # An action is either numbers that move levers, or the index of a choice.
    levers: tuple[Lever, ...] = ()
    choices: tuple[Mapping[str, float], ...] = ()
    has_whole_features: ClassVar[bool] = False  # so a table can be indexed by them

    # Kernels of (pinned state, rounded actions, report). `advance` plays a tick, fills the report,
    # and gives False if no tick follows. Where a match has many episodes, `restart` begins the
    # next. Without it, each episode is a new match.
    advance: ClassVar[Play]
    restart: ClassVar[Play | None] = None

    def __init__(self, discipline: Discipline, venue: Venue, rules: Json, seats: int) -> None:
        self.discipline = discipline
        self.venue = venue
        self.rules = rules
        self.seats = seats

    def __reduce__(self) -> tuple[Any, ...]:
        return task_for, (self.discipline, self.venue, self.rules, self.seats)

    def kernels(self) -> Kernels:
        return Kernels(type(self).advance, type(self).restart)

    def first_facts(self) -> Mapping[str, float]:
        """Those that do not begin at zero."""
        return {}

    @abstractmethod
    def features(self) -> list[Feature]: ...

    @abstractmethod
    def start(self, seed: int, setups: Sequence[Json]) -> State:
        """The state in which a match begins. All states share the arrays that never change.
        Its `observations` has a row per seat, which begins with the bytes of its sensors, and
        its `active` tells which seats still act."""

    @abstractmethod
    def outcomes(self, state: State) -> list[Outcome]: ...

    @abstractmethod
    def picture(self, state: State) -> "Image":
        """Always of one size."""


def task_for(discipline: Discipline, venue: Venue, rules: Json, seats: int) -> BaseTask:
    refuse_learning(rules)
    if not discipline.has_environment:
        raise BadInput(f"{discipline.title} has no environment to learn in.")
    discipline = discipline.at(venue)
    module = import_module(f"{type(discipline).__module__.rpartition('.')[0]}.learning")
    task: BaseTask = module.Task(discipline, venue, rules, seats)
    return task
