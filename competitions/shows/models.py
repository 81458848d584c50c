from dataclasses import asdict

from django.db import models
from django.urls import reverse
from django.utils import timezone

from competitions.contests.models import Competition, Stage
from competitions.matches.models import Match
from competitions.shows.pace import Pace

SPEEDS = (0.5, 1, 2, 4, 8)


class Shows(models.QuerySet["Show"]):
    def open(self) -> "Shows":
        """A forgotten one is over by the clock alone, whether or not any process has noticed."""
        return self.filter(expires_at__gt=timezone.now()).exclude(phase=Show.Phase.ENDED)

    def running(self) -> "Shows":
        return self.open().exclude(phase=Show.Phase.LOBBY)


class Show(models.Model):
    """It changes only under its competition's lock."""

    class Phase(models.TextChoices):
        LOBBY = "lobby", "Not started"
        WAITING = "waiting", "Waiting for a match"
        TITLE = "title", "Title card"
        RACE = "race", "Racing"
        RESULT = "result"
        STANDINGS = "standings"
        ENDED = "ended"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="shows")
    code = models.CharField(max_length=8, db_index=True)  # the same for a competition's shows
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.LOBBY)
    cue = models.PositiveIntegerField(default=0)  # rises whenever a skip would do another thing
    clock = models.JSONField(default=dict)  # a `Pace`, which reads the time within the phase
    speed = models.FloatField(default=1)  # of races; cards keep their time
    is_paused = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    objects = Shows.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_show_at_a_time",
                fields=["competition"],
                condition=~models.Q(phase="ended"),
            )
        ]

    def __str__(self) -> str:
        return f"Show of {self.competition}"

    def get_absolute_url(self) -> str:
        return reverse("show_screen", args=[self.code])

    @property
    def pace(self) -> Pace:
        return Pace(**self.clock)

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.clock = asdict(pace)

    @property
    def has_started(self) -> bool:
        return self.phase != Show.Phase.LOBBY

    @property
    def has_picture(self) -> bool:
        return self.is_before_flag or self.phase in (Show.Phase.RESULT, Show.Phase.STANDINGS)

    @property
    def is_before_flag(self) -> bool:
        return self.phase in (Show.Phase.TITLE, Show.Phase.RACE)


class Item(models.Model):
    """What is still to be shown: a match, a whole stage, or a stage's solo runs on one venue."""

    show = models.ForeignKey(Show, models.CASCADE, related_name="items")
    position = models.PositiveIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="+")  # a match's too
    round = models.PositiveIntegerField(default=0)  # a match's
    place = models.PositiveSmallIntegerField(null=True)  # of a ghost race's venue, in its stage

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        """It names no entrant, since who plays can tell how an earlier item ends."""
        if self.match:
            return f"Match {self.match_id} ({self.stage or self.match.get_kind_display()})"
        if self.stage and self.place is not None:
            noun = self.stage.competition.venue_noun
            return f"Ghost race of {self.stage}, {noun} {self.place + 1}"
        return f"All of {self.stage}"

    @property
    def is_whole_stage(self) -> bool:
        return self.match_id is None and self.place is None

    @property
    def depth(self) -> tuple[int, int] | None:
        """The deeper of two items has a field that the other decides. None if it decides none."""
        return (self.stage.index, self.round) if self.stage and self.stage.is_ranked else None


class Airing(models.Model):
    """One race of a show. The latest is the one on the screens."""

    show = models.ForeignKey(Show, models.CASCADE, related_name="airings")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    stage = models.ForeignKey(Stage, models.SET_NULL, null=True, related_name="+")
    # Its flag opens these. For a ghost race they are more than those whose replays are played.
    matches = models.ManyToManyField(Match, related_name="airings")
    grid = models.JSONField()  # the ids of its entries, by seat
    replays = models.JSONField()  # their names in `default_storage`
    title = models.CharField(max_length=200)
    seconds = models.FloatField()  # its length, which is part of its result
    is_flagged = models.BooleanField(default=False)
    table = models.JSONField(null=True)  # the standings after it, once it has been flagged

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


def flagged(**which: object) -> models.QuerySet[models.Model, int]:
    """The ids of the matches that have had their flag, in the airings that `which` picks."""
    among = Airing.objects.filter(is_flagged=True, **which)
    return Airing.matches.through.objects.filter(airing__in=among).values_list("match", flat=True)
