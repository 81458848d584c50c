"""What operators are told of the work. Call these last in the transaction that they describe."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from competitions.log_context import about_match
from competitions.matches import presence
from competitions.matches.models import Fault, Match, Tally

logger = logging.getLogger(__name__)

FAULTS_KEPT = 200
MINUTES_KEPT = timedelta(hours=2)
COUNTS = ("matches", "seconds", "faults")


def note_finish(wall_seconds: float) -> None:
    _add(matches=1, seconds=wall_seconds)
    transaction.on_commit(lambda: logger.info("Finished in %.2f s.", wall_seconds))


def note_fault(match_id: int, reason: str) -> None:
    """`reason` is in our words alone: every organizer may read it."""
    attempt, worker = Match.objects.values_list("attempt", "worker").get(pk=match_id)
    fault = Fault.objects.create(match_id=match_id, attempt=attempt, worker=worker, reason=reason)
    old = Fault.objects.filter(pk__lte=fault.pk - FAULTS_KEPT)
    Fault.objects.filter(pk__in=old.select_for_update(skip_locked=True)).delete()
    _add(faults=1)
    # The sweep finds faults too, and they are those of the worker that it has lost.
    with about_match(match_id, attempt, worker):
        logger.warning("Fault: %s.", reason)


def this_minute() -> datetime:
    return timezone.now().replace(second=0, microsecond=0)


def _add(**amounts: float) -> None:
    key = {"minute": this_minute(), "worker": presence.own_name()}
    raised = {name: F(name) + amount for name, amount in amounts.items()}
    if not Tally.objects.filter(**key).update(**raised):
        Tally.objects.bulk_create([Tally(**key)], ignore_conflicts=True)
        Tally.objects.filter(**key).update(**raised)
        _fold_old_minutes()


def _fold_old_minutes() -> None:
    """Into the oldest of them, so that the table stays small and its sums stay the same."""
    old = Tally.objects.filter(minute__lt=this_minute() - MINUTES_KEPT).order_by("minute")
    rows = list(old.select_for_update(skip_locked=True))
    if len(rows) > 1:
        sums = {name: sum(getattr(row, name) for row in rows) for name in COUNTS}
        Tally.objects.filter(pk=rows[0].pk).update(**sums)
        Tally.objects.filter(pk__in=[row.pk for row in rows[1:]]).delete()
