from datetime import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from pydantic import TypeAdapter

from competitions.contests.models import Competition, Stage
from competitions.standings.tables import Board, Standings

BOARD = TypeAdapter(Board)
STANDINGS = TypeAdapter(Standings)


class WithoutDocuments(models.Manager["Publication"]):
    def get_queryset(self) -> models.QuerySet["Publication"]:
        return super().get_queryset().defer("document")


class Publication(models.Model):
    """A public copy of the standings. It holds every name itself, and never changes."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="publications")
    number = models.PositiveIntegerField()  # from 1
    document = models.JSONField()  # a `Board`
    is_final = models.BooleanField()
    note = models.TextField(blank=True)  # what changed, in the organizer's words
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = WithoutDocuments()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(
                name="one_publication_per_number", fields=["competition", "number"]
            )
        ]

    def __str__(self) -> str:
        return f"{self.competition}, publication {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A publication cannot be changed. Publish another.")
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("publication", args=[self.competition.slug, self.number])

    @property
    def board(self) -> Board:
        return _board(self.pk, self.created_at)


class Snapshot(models.Model):
    """A continuous stage's table as it was last ranked, or as it stood at the freeze."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="snapshots")
    is_frozen = models.BooleanField(default=False)
    inputs = models.CharField(max_length=64)  # a digest of what it was made from
    ranked_at = models.DateTimeField()
    rests_until = models.DateTimeField()  # so that ranking a large field leaves the core free
    document = models.JSONField()  # `Standings`

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_snapshot_of_each", fields=["stage", "is_frozen"])
        ]

    def __str__(self) -> str:
        return f"Snapshot of {self.stage}"


class RankRecord(models.Model):
    """Everybody's rank at one moment: in a continuous stage, or else in a publication."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rank_records")
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="rank_records")
    recorded_at = models.DateTimeField()
    ranks = models.JSONField()  # by the entrant's id

    class Meta:
        ordering = ["recorded_at"]

    def __str__(self) -> str:
        return f"Ranks at {self.recorded_at}"


# Parsing a thousand rows would be half of a page's time. The moment tells a row from a later one
# with its id, as after a rollback.
@lru_cache(maxsize=32)
def _board(pk: int, created_at: datetime) -> Board:
    return BOARD.validate_python(Publication.objects.values_list("document", flat=True).get(pk=pk))
