"""What a kind of stage does: it checks its settings, plans matches and scores them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import dataclass

from simulation.discipline import Discipline
from simulation.errors import BadInput
from simulation.results import MatchResult
from simulation.schooling.rules import mode_of
from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.placings import Placing
from simulation.scoring.runs import RUN_MEASURES, Run, Yardstick
from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed

MATCH_SEED_BITS = 63  # fits a database's signed integer, and is far too many to search
MAX_REPEATS = 100
MAX_MATCHES = 300_000  # of one stage
MAX_POINTS = 1000


@dataclass(frozen=True)
class PlannedMatch:
    key: str  # the same whenever this match of the stage is planned
    venue: int
    repeat: int
    seed: int
    competitors: tuple[int, ...]  # in starting order
    round: int = 0
    opponent: str = ""  # a sample that takes the next seat, and is no competitor

    def runs(self, result: MatchResult, match: int) -> list[Run]:
        return [
            Run(
                competitor,
                self.venue,
                self.repeat,
                seat.outcome.score,
                seat.outcome.position,
                seat.outcome.finished,
                seat.failure is not None,
                self.round,
                match,
                *map(seat.outcome.measures.get, RUN_MEASURES),
            )
            for competitor, seat in zip(self.competitors, result.results, strict=False)
        ]


@dataclass(frozen=True)
class Size:
    matches: int
    seats: int  # in all of them together


@dataclass(frozen=True)
class Setting:
    label: str
    help: str


# The fields of `StageSpec` that only some kinds use.
SETTINGS = {
    "points": Setting("Points", "For the first place, the second and so on: 10, 8, 6, 5, 4."),
    "grid_size": Setting("Grid size", "The most in one match. A larger field plays in heats."),
    "match_points": Setting("Points per match", "For a win, a draw and a loss: 3, 1, 0."),
    "opponents": Setting("Opponents", "The samples that every entry plays."),
    "drawn": Setting("Drawn bracket", "By lot, from the stage's seed. Otherwise it is seeded."),
    "single_leg": Setting("Single matches", "A meeting is one match, with no return match."),
}


class BadSetting(BadInput):
    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field  # of `StageSpec`


class StageKind(ABC):
    title: str
    summary: str  # for an organizer who is choosing one
    repeats_label: str
    score_label: str
    cell_unit: str | None = None  # None where cells are in the unit of its yardstick
    settings: tuple[str, ...] = ()  # keys of `SETTINGS`
    least_seats = 2  # that the task must allow in a match
    needs_goals = False
    is_race: bool | None = None  # what a discipline's must be, where that matters
    can_practise = False
    is_by_rounds = False  # its plan depends on its results, and on `Attendance`
    is_continuous = False  # it takes newcomers, and has a table before its end
    has_bracket = False
    has_lessons = False  # its matches have the rule `learning`

    @abstractmethod
    def describe(self, spec: StageSpec, venue_noun: str) -> str:
        """The format and the ranking rule, for entrants."""

    @abstractmethod
    def size(self, spec: StageSpec, field_size: int) -> Size:
        """How much a field of that many plays."""

    @abstractmethod
    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        """The matches to play next, given the `runs` so far. None means that the stage is over."""

    @abstractmethod
    def score(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        *,
        higher_is_better: bool,
        attendance: Attendance = UNCHANGED,
        disqualified: Set[int] = frozenset(),
        so_far: bool = False,
    ) -> list[Placing]:
        """The whole `field` but the disqualified, best first, from all the runs in any order.

        `so_far` allows runs to be missing. The cells and intervals then mean nothing.
        """

    def yardstick(self, spec: StageSpec, discipline: Discipline) -> Yardstick:
        return Yardstick.score_of(discipline.task(spec.task))

    def unit_of_cells(self, spec: StageSpec, discipline: Discipline) -> str:
        return self.cell_unit or self.yardstick(spec, discipline).unit

    def curve_ticks(self, spec: StageSpec) -> tuple[int, ...]:
        """Where its cells have learning curves, the ticks spent by each of their points."""
        return ()

    def why_unfit(self, task: Discipline) -> str:
        """Empty if the task can be played in such a stage."""
        if task.max_seats < self.least_seats:
            return f"{self.title} needs rivals, and {task.title} is played alone."
        if self.is_race not in (None, task.is_race):
            return f"{self.title} is {'not' if task.is_race else 'only'} for races."
        if self.needs_goals and not task.counts_goals:
            return f"{self.title} counts goals, and {task.title} has none."
        return ""

    def check(self, spec: StageSpec, discipline: Discipline, field_size: int | None = None) -> None:
        """Raises `BadSetting` unless such a stage can be played, by that many if they are known."""
        if reason := self.why_unfit(discipline.task(spec.task)):
            raise BadSetting(reason, "kind")
        if not spec.ranked and not self.can_practise:
            raise BadSetting(
                f"Practice plays one entry at a time, so it cannot be {self.title}.", "kind"
            )
        if spec.venue_count < 1:
            raise BadSetting("Choose at least one venue.", "venue_count")
        if not 1 <= spec.repeats <= MAX_REPEATS:
            raise BadSetting(f"{self.repeats_label} must be from 1 to {MAX_REPEATS}.", "repeats")
        if spec.field_size is not None and spec.field_size < self.least_seats:
            raise BadSetting(f"The cut must let at least {self.least_seats} through.", "field_size")
        try:
            discipline.rules(spec.rules)
        except BadInput as error:
            raise BadSetting(str(error), "rules") from error
        if mode_of(spec.rules) and not self.has_lessons:
            raise BadSetting("The rule learning needs a stage of the kind Learning.", "rules")
        self._check_settings(spec, discipline)
        if field_size and (matches := self.size(spec, field_size).matches) > MAX_MATCHES:
            raise BadSetting(
                f"A field of {field_size:,} would play {matches:,} matches, and a stage may have "
                f"{MAX_MATCHES:,}. Use fewer repeats or venues, or a cut.",
                "repeats",
            )

    def _check_settings(self, spec: StageSpec, discipline: Discipline) -> None:  # noqa: B027
        """For a kind that has `settings`."""


def cut(spec: StageSpec, ranking: Sequence[int], guests: Sequence[int]) -> list[int]:
    """A stage's field: the best of `ranking`, then those of its own baselines that are not."""
    return list(dict.fromkeys([*ranking[: spec.field_size], *guests]))


def check_points(points: Sequence[int], field: str) -> None:
    if not all(0 <= each <= MAX_POINTS for each in points):
        raise BadSetting(f"Points must be from 0 to {MAX_POINTS:,}.", field)
    if not any(points):
        raise BadSetting("The winner must earn at least one point.", field)
    if list(points) != sorted(points, reverse=True):
        raise BadSetting("A worse result cannot earn more points than a better one.", field)


def fixtures(spec: StageSpec, seed: int) -> list[tuple[int, int, int]]:
    """Each venue and repeat of a stage, with the seed that everybody gets there."""
    return [
        (venue, repeat, derive_seed(seed, "match", venue, repeat, bits=MATCH_SEED_BITS))
        for repeat in range(spec.repeats)
        for venue in range(spec.venue_count)
    ]
