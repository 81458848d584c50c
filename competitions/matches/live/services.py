"""Changes to what is on air."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from competitions.matches.live.models import RESULT_HOLD, Broadcast
from competitions.matches.live.places import log_files, logged_broadcast_ids

# Lets every web process notice that a broadcast is over before its log goes.
GRACE = timedelta(seconds=10)
# The end of a log arrives within this long of its match's result.
SENDING = timedelta(seconds=2)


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
    files = log_files()
    if old := list(Broadcast.objects.filter(over | replaced).values_list("pk", flat=True)):
        Broadcast.objects.filter(pk__in=old).delete()
    if files:
        for broadcast_id in files.keys() - set(Broadcast.objects.values_list("pk", flat=True)):
            files[broadcast_id].unlink(missing_ok=True)


def drop_if_lost(*, broadcast_id: int) -> None:
    """Call when its log breaks off. If no worker will write the rest, it goes off the air, and
    so do others that were lost with it, which a channel would else try one by one."""
    written = Broadcast.objects.filter(match__finished_at__lt=timezone.now() - SENDING)
    if written.filter(pk=broadcast_id).exists():
        lost = set(written.values_list("pk", flat=True)) - logged_broadcast_ids()
        Broadcast.objects.filter(pk__in=[broadcast_id, *lost]).delete()
