"""Keeps the queue moving, whatever has died."""

from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.progress import advance_all
from competitions.entries.closing import close_due
from competitions.files.expiry import tidy_files
from competitions.matches import leases, presence
from competitions.matches.live.services import clear_old_broadcasts
from competitions.matches.models import Match, Worker
from competitions.matches.waking import wake_a_worker
from competitions.shows.director import advance_shows
from competitions.standings.snapshots import refresh_tables
from simulation.names import counted


def sweep() -> None:
    """Make up for dead workers and lost messages. Any process may call it, at any time."""
    presence.announce_engines()
    close_due()
    expired = leases.running().filter(lease_expires_at__lt=timezone.now())
    if expired.exists():
        leases.record_fault(expired, "its worker stopped answering")
    if leases.claimable().exists():
        wake_a_worker()
    advance_all()
    advance_shows()
    clear_old_broadcasts()
    tidy_files()
    refresh_tables(paced=True)


def release_leases() -> None:
    """Queue all running matches again, for a caller that knows that no worker is alive."""
    leases.hand_back(leases.running())
    Worker.objects.all().delete()


@transaction.atomic
def retry_faulted(*, actor: User, competition: Competition) -> int:
    """Queue again all that ended in a platform fault, and give their number."""
    require(can_manage(actor, competition))
    faulted = competition.matches.filter(state=Match.State.PLATFORM_FAULT)
    leases.explain(faulted, "")
    wake_a_worker()
    count = faulted.update(state=Match.State.QUEUED, faults=0, available_at=timezone.now())
    if count:
        audit.record(actor, competition, f"Retried {counted(count, 'platform fault')}")
    return count
