from typing import Any

from django.db import models

from competitions.contests.models.competition import Competition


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
