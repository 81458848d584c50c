from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from pydantic import TypeAdapter

from competitions.contests.models import Competition
from competitions.standings.tables import Board

BOARD = TypeAdapter(Board)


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

    @cached_property
    def board(self) -> Board:
        return BOARD.validate_python(self.document)
