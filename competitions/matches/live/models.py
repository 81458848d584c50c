from datetime import timedelta

from django.db import models

from competitions.matches.models import Match

# How long the result stays on air after the last frame.
RESULT_HOLD = timedelta(seconds=6)


class Broadcast(models.Model):
    """An attempt at a match, on air. It names a live log, and goes with it soon after the end."""

    # False once its worker has died or handed the match back.
    IS_CURRENT_ATTEMPT = models.Q(
        attempt=models.F("match__attempt"),
        match__state__in=[Match.State.RUNNING, Match.State.FINISHED],
    )

    match = models.ForeignKey(Match, models.CASCADE, related_name="broadcasts")
    attempt = models.PositiveIntegerField()
    started_at = models.DateTimeField(auto_now_add=True)
    ends_at = models.DateTimeField(null=True)  # known once the worker has simulated it all
    featured_at = models.DateTimeField(null=True)  # when a channel chose it

    def __str__(self) -> str:
        return f"Broadcast of match {self.match_id}, attempt {self.attempt}"
