"""A competition and its venues."""

import secrets
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from simulation.discipline import Venue as VenueDocument
from simulation.names import plural
from simulation.registry import get_discipline
from simulation.scoring.runs import Yardstick
from simulation.seeds import derive_seed

if TYPE_CHECKING:
    from competitions.contests.models.stage import Stage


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
    def practice(self) -> "Stage":
        """Every competition has this one stage that is not ranked, and it comes first."""
        return self.stages.all()[0]

    @property
    def ranked_stages(self) -> "models.QuerySet[Stage]":
        return self.stages.filter(index__gt=0)

    @property
    def practice_rules(self) -> dict[str, Any]:
        """They decide what a controller senses."""
        return self.practice.spec.rules

    @cached_property
    def practice_yardstick(self) -> Yardstick:
        return self.practice.yardstick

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
    task = models.CharField(max_length=40, blank=True)  # which of the discipline's tasks it sets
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
