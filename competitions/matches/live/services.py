"""Changes to what is on air."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from competitions.matches.live.log import delete_log, logged_broadcast_ids
from competitions.matches.live.models import RESULT_HOLD, Broadcast

# Lets every web process notice that a broadcast is over before its log goes.
GRACE = timedelta(seconds=10)


def feature(*, broadcast: Broadcast) -> None:
    """Keep the channels, in every web process, on this broadcast until it ends."""
    if broadcast.featured_at is None:
        Broadcast.objects.filter(pk=broadcast.pk, featured_at=None).update(
            featured_at=timezone.now()
        )


def clear_old_broadcasts() -> None:
    """Delete the logs that nobody will air again. A match's replay has the same frames."""
    over = Q(ends_at__lt=timezone.now() - RESULT_HOLD - GRACE)
    replaced = ~Broadcast.IS_CURRENT_ATTEMPT
    # Listed first: a log is made after its row, so one that has no row below is never new.
    logged = logged_broadcast_ids()
    if old := list(Broadcast.objects.filter(over | replaced).values_list("pk", flat=True)):
        Broadcast.objects.filter(pk__in=old).delete()
    for broadcast_id in logged - set(Broadcast.objects.values_list("pk", flat=True)):
        delete_log(broadcast_id)
