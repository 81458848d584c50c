import secrets
from dataclasses import asdict
from functools import cached_property
from typing import Any, TypeVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from simulation.discipline import Discipline
from simulation.discipline import Venue as VenueDocument
from simulation.names import plural
from simulation.registry import get_discipline
from simulation.scoring.kinds import KINDS
from simulation.scoring.knockout import Tie, bracket, lot
from simulation.scoring.stage import Attendance, Placing, Run, StageKind, Yardstick
from simulation.scoring.template import StageSpec
from simulation.seeds import derive_seed

_STAGE_SPEC = TypeAdapter(StageSpec)
_ATTENDANCE = TypeAdapter(Attendance)
_BRACKET = TypeAdapter(list[list[Tie]])
_PLACINGS = TypeAdapter(list[Placing])
_Model = TypeVar("_Model", bound=models.Model)


def new_secret() -> str:
    return secrets.token_hex(32)


class Competition(models.Model):
    class Visibility(models.TextChoices):
        PUBLIC = "public"
        UNLISTED = "unlisted"  # open to whoever has its address
        INVITATION = "invitation", "By invitation"

    class Counting(models.TextChoices):
        """Which version counts for a team that has not chosen one."""

        LATEST = "latest"
        BEST = "best", "Best in practice"

    slug = models.SlugField(max_length=50, unique=True)
    title = models.CharField(max_length=120)
    description = models.TextField(blank=True)  # Markdown
    rules = models.TextField(blank=True)  # Markdown
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    discipline = models.CharField(max_length=40)
    venue_noun = models.CharField(max_length=20)  # what its entrants call a venue
    # The demo has no owner.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="competitions"
    )
    co_organizers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="co_organized"
    )
    is_demo = models.BooleanField(default=False)  # it runs, releases and publishes by itself
    practice_stays_open = models.BooleanField(default=False)  # after entries close
    time_zone = models.CharField(max_length=64, default="UTC")  # of its times and its quota's days
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    uploads_per_day = models.PositiveIntegerField(null=True, blank=True)
    uploads_in_total = models.PositiveIntegerField(null=True, blank=True)
    max_team_size = models.PositiveSmallIntegerField(default=4)
    counting = models.CharField(max_length=10, choices=Counting, default=Counting.LATEST)
    frozen_at = models.DateTimeField(null=True, blank=True)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)
    released_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                name="release_follows_closing",
                condition=models.Q(released_at=None) | models.Q(closed_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("competition", args=[self.slug])

    @property
    def is_closed(self) -> bool:
        """No later upload takes part in the ranked stages."""
        return bool(self.closed_at or (self.closes_at and self.closes_at <= timezone.now()))

    @property
    def has_ghosts(self) -> bool:
        return get_discipline(self.discipline).has_ghosts or any(
            stage.task.has_ghosts for stage in self.stages.all()
        )

    @property
    def has_opened(self) -> bool:
        return not self.opens_at or self.opens_at <= timezone.now()

    @property
    def practice_has_ended(self) -> bool:
        return self.is_closed and not self.practice_stays_open

    @property
    def audience(self) -> str:
        """Who sees what is broadcast, released or published, to begin a sentence with."""
        is_private = self.visibility == self.Visibility.INVITATION
        return "Everybody on the roster" if is_private else "Anybody"

    @property
    def venues_noun(self) -> str:
        return plural(self.venue_noun)

    @property
    def match_noun(self) -> str:
        return get_discipline(self.discipline).match_noun

    @property
    def is_race(self) -> bool:
        return get_discipline(self.discipline).is_race

    @property
    def is_released(self) -> bool:
        return self.released_at is not None

    @property
    def has_secrets(self) -> bool:
        """Whether a release would show anybody anything."""
        return not self.is_released and self.venues.filter(is_hidden=True).exists()

    @property
    def takes_uploads(self) -> bool:
        return self.has_opened and not self.practice_has_ended

    @property
    def practice_rules(self) -> dict[str, Any]:
        """Those of its first stage, which decide what a controller senses."""
        return self.stages.all()[0].spec.rules

    @cached_property
    def practice_yardstick(self) -> Yardstick:
        return self.stages.all()[0].yardstick

    def new_venue(
        self, venue: VenueDocument, *, is_hidden: bool, index: int, origin: str = ""
    ) -> "Venue":
        """Not yet saved."""
        return Venue(
            competition=self,
            is_hidden=is_hidden,
            index=index,
            name=venue.name,
            label=f"Hidden {self.venue_noun} {index + 1}" if is_hidden else venue.name,
            document=venue.document,
            task=get_discipline(self.discipline).at(venue).task_name,
            origin=origin,
        )

    def seed_for(self, *purpose: str | int, bits: int = 128) -> int:
        """A secret seed that tells nothing of any other."""
        return derive_seed(int(self.secret, 16), *purpose, bits=bits)


class CurrentVenues(models.Manager["Venue"]):
    def get_queryset(self) -> models.QuerySet["Venue"]:
        return super().get_queryset().filter(is_replaced=False)


class Venue(models.Model):
    """It never changes. Once it is replaced, only what was played on it leads to it."""

    class Origin(models.TextChoices):
        BUILT_IN = "built_in"
        UPLOADED = "uploaded"
        GENERATED = "generated"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="venues")
    is_hidden = models.BooleanField()  # until the competition is released
    index = models.PositiveSmallIntegerField()  # from 0, among the hidden or the public ones
    name = models.CharField(max_length=120)
    label = models.CharField(max_length=120)  # stands for the name while that is hidden
    document = models.JSONField()
    task = models.CharField(
        max_length=40, blank=True
    )  # the name of the discipline's task that it sets
    origin = models.CharField(max_length=10, choices=Origin, blank=True)
    is_replaced = models.BooleanField(default=False)  # or only on trial, in a rejudge

    objects = CurrentVenues()
    ever = models.Manager()  # noqa: DJ012

    class Meta:
        ordering = ["is_hidden", "index"]
        constraints = [
            models.UniqueConstraint(
                name="one_venue_per_index",
                fields=["competition", "is_hidden", "index"],
                condition=models.Q(is_replaced=False),
            )
        ]

    def __str__(self) -> str:
        return self.label

    def load(self) -> VenueDocument:
        return VenueDocument(self.name, self.document)


class WithoutBulk(models.Manager[_Model]):
    """What grows with the field is loaded only when it is read."""

    def get_queryset(self) -> models.QuerySet[_Model]:
        return super().get_queryset().defer("field", "turnover", "table", "bracket")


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


class Entrant(models.Model):
    """A team. A baseline is one of the discipline's samples, and has no members."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=160)  # its public alias
    # Those that it gave up after its first ranked match. Replays keep them.
    former_names = models.JSONField(default=list, blank=True)
    external_id = models.CharField(max_length=100, blank=True)  # the organizer's own
    extended_until = models.DateTimeField(null=True, blank=True)  # its own closing time
    extra_tries = models.PositiveIntegerField(default=0)
    is_baseline = models.BooleanField(default=False)
    # Why it is disqualified, if it is. Private to the team and the organizers.
    disqualification = models.TextField(blank=True)
    members: "models.ManyToManyField[Any, Membership]" = models.ManyToManyField(
        settings.AUTH_USER_MODEL, through="Membership", related_name="entrants"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_entrant_per_name", fields=["competition", "name"])
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_disqualified(self) -> bool:
        return bool(self.disqualification)


class Membership(models.Model):
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    # Repeats the entrant's, so that the database can hold a person to one team.
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_team_per_person", fields=["competition", "user"])
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.entrant}"


class AuditEvent(models.Model):
    """One thing that was done to a competition. It never changes."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="audit_events")
    # A name, so that it outlives the account. Empty for a step that the site took by itself.
    actor = models.CharField(max_length=160, blank=True)
    action = models.TextField()
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.action

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("The audit log cannot be changed.")
        super().save(*args, **kwargs)
