"""Keeps the queue moving, whatever has died."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.progress import advance_all
from competitions.entries.closing import close_due
from competitions.files.expiry import tidy_files
from competitions.matches import leases, presence
from competitions.matches.live.services import clear_old_broadcasts
from competitions.matches.models import Match, Worker
from competitions.matches.turns import hurry_trials
from competitions.matches.waking import wake_a_worker
from competitions.shows.director import advance_shows
from competitions.standings.snapshots import refresh_tables
from simulation.names import counted


def sweep() -> None:
    """Make up for dead workers and lost messages. Any process may call it, at any time."""
    presence.announce_engines()
    close_due()
    if (leases.expired() | leases.rested()).exists():
        leases.record_fault(leases.expired(), "its worker stopped answering")
        leases.rested().update(state=Match.State.QUEUED)
    if leases.claimable().exists():
        hurry_trials()
        wake_a_worker()
    advance_all()
    advance_shows()
    clear_old_broadcasts()
    tidy_files()
    refresh_tables(paced=True)


def write_off(worker: str) -> None:
    """For a caller that has seen this worker die, and so need not wait for its lease to end."""
    leases.record_fault(leases.running().filter(worker=worker), "its worker died")
    Worker.objects.filter(name=worker).delete()


def release_leases() -> None:
    """Queue all running matches again, for a caller that knows that no worker is alive."""
    leases.hand_back(leases.running())
    Worker.objects.all().delete()


@transaction.atomic
def retry_faulted(*, actor: User, competition: Competition) -> int:
    """Queue again all that ended in a platform fault, and give their number."""
    require(can_manage(actor, competition))
    faulted = locked(competition).matches.filter(state=Match.State.PLATFORM_FAULT)
    leases.explain(faulted, "")
    wake_a_worker()
    count = faulted.update(state=Match.State.QUEUED, faults=0, available_at=leases.now())
    if count:
        audit.record(actor, competition, f"Retried {counted(count, 'platform fault')}")
    return count
