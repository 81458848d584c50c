"""Teams and their members."""

from typing import Any

from django.conf import settings
from django.db import models

from competitions.contests.models.competition import Competition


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
