"""A stage, and its other playings."""

from dataclasses import asdict
from functools import cached_property
from typing import Any, TypeVar

from django.db import models
from django.urls import reverse
from pydantic import TypeAdapter

from competitions.contests.models.competition import Competition, Venue
from simulation.discipline import Discipline
from simulation.registry import get_discipline
from simulation.scoring.attendance import Attendance
from simulation.scoring.kinds import KINDS
from simulation.scoring.knockout import Tie, bracket, lot
from simulation.scoring.placings import Placing
from simulation.scoring.runs import Run, Yardstick
from simulation.scoring.stage import StageKind
from simulation.scoring.template import StageSpec

_STAGE_SPEC = TypeAdapter(StageSpec)
_ATTENDANCE = TypeAdapter(Attendance)
_BRACKET = TypeAdapter(list[list[Tie]])
_PLACINGS = TypeAdapter(list[Placing])
_BULK = ("field", "turnover", "table", "bracket")
STAGE_BULK = tuple(f"stage__{name}" for name in _BULK)  # to defer where a query joins stages
_Model = TypeVar("_Model", bound=models.Model)


class WithoutBulk(models.Manager[_Model]):
    """What grows with the field is loaded only when it is read."""

    def get_queryset(self) -> models.QuerySet[_Model]:
        return super().get_queryset().defer(*_BULK)


class Playing(models.Model):
    """A field's way through a stage's matches: the one that counts, or a `Rejudge`."""

    definition = models.JSONField(default=dict)  # a `StageSpec`
    # These are set when it starts.
    venue_ids = models.JSONField(default=list)
    field = models.JSONField(default=list)  # the ids of its entries, best seeded first
    turnover = models.JSONField(default=dict)  # an `Attendance`
    table = models.JSONField(null=True)  # its ranking: at the end, or a ladder's so far
    bracket = models.JSONField(default=list)  # a knockout's ties, by round
    # Rises with each step and each ruling, so that work on an older state can be thrown away.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @cached_property
    def spec(self) -> StageSpec:
        return _STAGE_SPEC.validate_python(self.definition)

    def redefine(self, **changes: Any) -> None:
        """Change fields of its spec. Not yet saved."""
        self.spec = _STAGE_SPEC.validate_python({**self.definition, **changes})
        self.definition = asdict(self.spec)

    @property
    def kind(self) -> StageKind:
        return KINDS[self.spec.kind]

    @property
    def seed(self) -> int:
        raise NotImplementedError

    @property
    def attendance(self) -> Attendance:
        return _ATTENDANCE.validate_python(self.turnover)

    @attendance.setter
    def attendance(self, attendance: Attendance) -> None:
        self.turnover = _ATTENDANCE.dump_python(attendance, mode="json")

    @property
    def placings(self) -> list[Placing]:
        return _PLACINGS.validate_python(self.table or [])

    @placings.setter
    def placings(self, placings: list[Placing]) -> None:
        self.table = _PLACINGS.dump_python(placings, mode="json")

    def draw_bracket(self, runs: list[Run]) -> None:
        """If its kind has one. Not yet saved."""
        if self.kind.has_bracket:
            rounds = bracket(self.field, runs, self.attendance, lot(self.spec, self.seed))
            self.bracket = _BRACKET.dump_python(rounds, mode="json")

    def ties(self) -> list[list[Tie]]:
        return _BRACKET.validate_python(self.bracket)

    def venues(self) -> list[Venue]:
        venues = Venue.ever.defer("document").in_bulk(self.venue_ids)
        return [venues[pk] for pk in self.venue_ids]


class Stage(Playing):
    class State(models.TextChoices):
        OPEN = "open"  # practice, which plays each entry as it comes and never ends
        WAITING = "waiting"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="stages")
    index = models.PositiveSmallIntegerField()
    key = models.SlugField()
    # Its venues in order, each as `[is_hidden, index]`, which a replacement inherits.
    slots = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=State)
    # Which playing of it counts. It rises whenever its matches are set aside.
    edition = models.PositiveIntegerField(default=1)
    is_broadcast = models.BooleanField(default=False)
    is_resting = models.BooleanField(default=False)  # a running ladder that owes nobody a match
    draw = models.JSONField(null=True)  # a `Draw`, if it took its field from another stage
    starts_at = models.DateTimeField(null=True, blank=True)  # by itself, once it can
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = WithoutBulk["Stage"]()

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(name="one_stage_per_index", fields=["competition", "index"]),
            models.UniqueConstraint(name="one_stage_per_key", fields=["competition", "key"]),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.spec.title

    @property
    def is_ranked(self) -> bool:
        return self.spec.ranked

    @property
    def is_continuous(self) -> bool:
        """It has a table before its end."""
        return not self.is_ranked or self.kind.is_continuous

    @property
    def is_solo(self) -> bool:
        """Everybody plays alone."""
        return self.kind.least_seats == 1

    @property
    def task(self) -> Discipline:
        """The discipline as it is played on this stage's venues."""
        return get_discipline(self.competition.discipline).task(self.spec.task)

    @property
    def is_under_way(self) -> bool:
        return self.state in (Stage.State.RUNNING, Stage.State.PAUSED)

    @property
    def yardstick(self) -> Yardstick:
        return self.kind.yardstick(self.spec, self.task)

    @property
    def description(self) -> str:
        note = self.task.score_note if self.is_solo else ""
        return f"{self.kind.describe(self.spec, self.competition.venue_noun)} {note}".strip()

    @property
    def seed(self) -> int:
        return self.competition.seed_for("stage", self.key)

    def venues(self) -> list[Venue]:
        """Once it has started, it keeps its own, whatever replaces them."""
        return super().venues() if self.venue_ids else self.current_venues()

    def current_venues(self) -> list[Venue]:
        venues = {(v.is_hidden, v.index): v for v in self.competition.venues.defer("document")}
        return [venues[is_hidden, index] for is_hidden, index in self.slots]


class Rejudge(Playing):
    """A playing of a stage that only organizers see: a second one, which counts once it is
    applied, or a rehearsal, which never does."""

    class State(models.TextChoices):
        OPEN = "open"
        APPLIED = "applied"
        DROPPED = "dropped"
        REHEARSAL = "rehearsal"
        DISCARDED = "discarded"  # an earlier rehearsal

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rejudges")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    objects = WithoutBulk["Rejudge"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_rejudge", fields=["stage"], condition=models.Q(state="open")
            )
        ]

    def __str__(self) -> str:
        return f"{'Rehearsal' if self.is_rehearsal else 'Rejudge'} of {self.stage}"

    def get_absolute_url(self) -> str:
        return reverse("control_rejudge", args=[self.competition.slug, self.pk])

    @property
    def competition(self) -> Competition:
        return self.stage.competition

    @property
    def is_rehearsal(self) -> bool:
        return self.state in (Rejudge.State.REHEARSAL, Rejudge.State.DISCARDED)

    @property
    def seed(self) -> int:
        """A rehearsal has its own, so that it shows nothing of the real matches."""
        if self.is_rehearsal:
            return self.competition.seed_for("rehearsal", self.stage.key)
        return self.stage.seed

    def replacements(self) -> list[tuple[Venue, Venue]]:
        """Each of the stage's venues that this does not play, with the one that it does."""
        pairs = zip(self.stage.venues(), self.venues(), strict=True)
        return [(old, new) for old, new in pairs if old != new]


AnyPlaying = Stage | Rejudge
