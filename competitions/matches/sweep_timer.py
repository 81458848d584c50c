"""Spares a site at rest most of its sweeps, which would be most of what it costs."""

from datetime import timedelta

from django.db.models import Max, Sum
from django.utils import timezone

from competitions.contests.models import AuditEvent, Competition, Stage
from competitions.entries.models import Entry
from competitions.matches.models import Result
from competitions.matches.queue import has_work
from competitions.shows.models import Show

AT_REST_AFTER = timedelta(minutes=1)
# For whatever gives none of the signs below.
LONGEST_GAP = timedelta(seconds=10)


class SweepTimer:
    def __init__(self) -> None:
        self._signs: object = None
        self._stirred_at = self._swept_at = timezone.now()

    def wants_sweep(self) -> bool:
        now, signs = timezone.now(), _signs_of_change()
        if signs != self._signs or has_work():
            self._signs, self._stirred_at = signs, now
        if now - self._stirred_at > AT_REST_AFTER:
            # A clock that was put back must not stop the sweeps.
            if abs(now - self._swept_at) < LONGEST_GAP:
                return False
            if _is_something_timed():
                self._stirred_at = now
        self._swept_at = now
        return True


def _signs_of_change() -> object:
    return (
        Result.objects.aggregate(Max("pk")),
        AuditEvent.objects.aggregate(Max("pk")),
        Entry.objects.filter(is_chosen=True).aggregate(Sum("pk")),
    )


def _is_something_timed() -> bool:
    soon = timezone.now() + 2 * LONGEST_GAP
    return (
        Competition.objects.filter(closed_at=None, closes_at__lt=soon).exists()
        or Stage.objects.filter(state=Stage.State.WAITING, starts_at__lt=soon).exists()
        or Show.objects.open().exists()
    )
