"""A ready-made competition, as plain data."""

from dataclasses import dataclass, field, replace
from typing import Any

from simulation.errors import BadInput
from simulation.samples import SAMPLE_PREFIX


@dataclass(frozen=True)
class StageSpec:
    key: str
    title: str
    kind: str  # a key of `kinds.KINDS`
    venue_count: int
    repeats: int  # per venue
    rules: dict[str, Any] = field(default_factory=dict)
    # A ranked stage counts towards the standings. Any other is practice.
    ranked: bool = True
    field_size: int | None = None  # only so many of the previous stage's best take part
    points: tuple[int, ...] = ()  # by finishing position
    headway: float = 0.0  # a failed run keeps its score only if the score is above this
    grid_size: int = 20  # a larger field races in heats
    match_points: tuple[int, ...] = (3, 1, 0)  # for a win, a draw and a loss
    # The samples that play it, whatever the cut. None: all the competition's, from the first stage.
    baselines: tuple[str, ...] | None = None
    uploaded_baselines: tuple[str, ...] | None = None  # likewise, of those that organizers uploaded
    limits: dict[str, float] = field(default_factory=dict)  # a seat's, where not the default
    # A time trial ranks by the time to finish. It is stored, so that standings that were ranked by
    # distance stay as they were.
    timed: bool = False
    task: str = ""  # the name of the discipline's task that all its venues set
    opponents: tuple[str, ...] = ()  # the samples that each entry spars with
    drawn: bool = False  # a knockout's bracket is drawn by lot, and not seeded
    single_leg: bool = False  # a knockout's meeting is one match, and not two

    def settled(self) -> "StageSpec":
        """Call whenever a stage is designed."""
        return replace(self, timed=bool(self.rules.get("laps")))

    @property
    def guests(self) -> list[str]:
        """The entrant names of its own baselines."""
        samples = [SAMPLE_PREFIX + name for name in self.baselines or ()]
        return [*samples, *(self.uploaded_baselines or ())]

    def leaves_out(self, baseline: str) -> bool:
        """As practice or a first stage."""
        chosen = self.baselines if baseline.startswith(SAMPLE_PREFIX) else self.uploaded_baselines
        return chosen is not None and baseline not in self.guests


@dataclass(frozen=True)
class Number:
    """Something that an organizer may adjust: a field of `StageSpec`, or else a rule."""

    name: str
    label: str
    low: int
    high: int
    stages: tuple[str, ...]
    target: str

    def read(self, stage: StageSpec) -> int:
        return int(stage.rules.get(self.target) or getattr(stage, self.target))

    def write(self, stage: StageSpec, value: Any) -> StageSpec:
        if type(value) is not int or not self.low <= value <= self.high:
            raise BadInput(f"{self.label} must be a whole number from {self.low} to {self.high:,}.")
        if stage.key not in self.stages:
            return stage
        if self.target in stage.rules:
            return replace(stage, rules={**stage.rules, self.target: value})
        changes: dict[str, Any] = {self.target: value}
        return replace(stage, **changes)


@dataclass(frozen=True)
class Demo:
    """How a template runs as a new site's demonstration."""

    title: str
    samples: tuple[str, ...]  # its field
    exhibition_rules: dict[str, Any]


@dataclass(frozen=True)
class Template:
    title: str
    description: str
    stages: tuple[StageSpec, ...]
    numbers: tuple[Number, ...] = ()
    demo: Demo | None = None
    hides_venues: bool = True  # or else its ranked stages play the venues of practice
    practice_venues: tuple[str, ...] = ()  # shipped ones. Left out, the discipline's first few.
    baselines: tuple[str, ...] = ()  # the samples that it offers. Left out, all that suit it.

    def default(self, number: Number) -> int:
        return number.read(next(stage for stage in self.stages if stage.key in number.stages))

    def venue_count(self, *, ranked: bool) -> int:
        """Stages share their venues: each uses the first few."""
        return max((s.venue_count for s in self.stages if s.ranked == ranked), default=0)

    def adjusted(self, name: str, value: Any) -> "Template":
        """This template with one of its numbers changed."""
        numbers = {number.name: number for number in self.numbers}
        if name not in numbers:
            raise BadInput(f"There is no setting {name!r}. Choose from: {', '.join(numbers)}.")
        return replace(self, stages=tuple(numbers[name].write(s, value) for s in self.stages))
