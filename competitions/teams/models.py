from django.conf import settings
from django.db import models

from competitions.contests.models import Competition


class Participant(models.Model):
    """A person on the roster. Their account, once they have one, may see the competition."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="participants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="participations"
    )

    def __str__(self) -> str:
        return f"Participant {self.pk}"
