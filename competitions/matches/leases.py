"""The queue. A worker owns a match while the match is running under the attempt that it claimed."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from competitions.contests.models import Entrant
from competitions.entries.models import Entry
from competitions.matches import bookkeeping, presence
from competitions.matches.models import Match, MatchSeat
from simulation.names import counted

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
# Enough that bad luck with machines never uses them up, and that a match which kills them stops.
MAX_FAULTS = 10
PAUSE_PER_FAULT = timedelta(seconds=1)
FIRST_REST = timedelta(seconds=20)  # after those. It doubles with each further fault.
LONGEST_REST = timedelta(days=1)


@dataclass(frozen=True)
class Lease:
    match_id: int
    attempt: int

    @property
    def held(self) -> QuerySet[Match]:
        """The match, or nothing once the lease has ended or passed to another worker."""
        return running().filter(pk=self.match_id, attempt=self.attempt)


def now() -> datetime | Now:
    """The database's time, so that machines whose clocks differ agree on when a lease ends."""
    return timezone.now() if connection.vendor == "sqlite" else Now()


def running() -> QuerySet[Match]:
    return Match.objects.filter(state=Match.State.RUNNING)


def expired() -> QuerySet[Match]:
    return running().filter(lease_expires_at__lt=now())


def claimable() -> QuerySet[Match]:
    # A new match's time is from the clock of the machine that planned it.
    is_due = Q(attempt=0) | Q(available_at__lte=now())
    return Match.objects.filter(is_due, state=Match.State.QUEUED, is_paused=False)


def claimable_checks() -> QuerySet[Match]:
    """A team's checks run one at a time, so that its slow ones cannot take every worker."""
    checking = running().filter(priority=Match.Priority.CHECK, team__isnull=False)
    checks = claimable().filter(priority=Match.Priority.CHECK)
    return checks.exclude(team__in=checking.values("team"))


def claim(*, only_checks: bool = False) -> Lease | None:
    """Take the most urgent match that this worker may play, if there is one."""
    matches = claimable().order_by("priority", "turn", "pk")
    if only_checks:
        matches = matches.filter(priority=Match.Priority.CHECK)
    if outdated := presence.mismatched_disciplines(presence.engines()):
        matches = matches.exclude(competition__discipline__in=outdated)
    # Workers pass over each other's picks, so none waits for another.
    matches = matches.select_for_update(skip_locked=True, no_key=True, of=["self"])
    with transaction.atomic():
        while first := matches.values_list("pk", "attempt", "priority", "team").first():
            match_id, attempt, priority, team = first
            if priority == Match.Priority.CHECK and team and not _reserve_check(match_id, team):
                matches = matches.exclude(priority=priority, team=team)
                continue
            Match.objects.filter(pk=match_id).update(
                state=Match.State.RUNNING,
                attempt=attempt + 1,
                worker=presence.own_name(),
                note="",
                started_at=timezone.now(),
                lease_expires_at=now() + LEASE,
            )
            return Lease(match_id, attempt + 1)
    return None


def _reserve_check(match_id: int, team: int) -> bool:
    """The team's row keeps two workers from each starting one of its checks at the same moment."""
    unlocked = Entrant.objects.select_for_update(skip_locked=True, no_key=True).filter(pk=team)
    return unlocked.exists() and claimable_checks().filter(pk=match_id).exists()


def renew(lease: Lease) -> bool:
    return bool(lease.held.update(lease_expires_at=now() + LEASE))


def reprieve() -> None:
    """Give the workers whose leases have run out the time for a few more heartbeats."""
    expired().update(lease_expires_at=now() + LEASE / 3)


def hand_back(matches: QuerySet[Match]) -> bool:
    """An interruption is not a fault, so it costs the match nothing."""
    if count := matches.update(state=Match.State.QUEUED, lease_expires_at=None):
        logger.info("Handed back %s.", counted(count, "match"))
    return bool(count)


@transaction.atomic
def postpone(lease: Lease, reason: str) -> None:
    """For an outage, which would meet any match, and so is no fault of this one."""
    if lease.held.update(available_at=now() + PAUSE_PER_FAULT):
        explain(lease.held, f"Waiting, because {reason}. It will be tried again at no cost.")
        hand_back(lease.held)


@transaction.atomic
def record_fault(matches: QuerySet[Match], reason: str) -> None:
    """Try these running matches again after a pause, or set aside those that keep failing."""
    # A row that is locked is being finished, or is left for the next sweep.
    for match in matches.select_for_update(skip_locked=True, no_key=True).only("faults"):
        faults = match.faults + 1
        row = Match.objects.filter(pk=match.pk)
        if faults < MAX_FAULTS:
            state, pause = Match.State.QUEUED, PAUSE_PER_FAULT * faults
            outlook = "It will be tried again at no cost."
        else:
            state = Match.State.PLATFORM_FAULT
            pause = FIRST_REST * min(2 ** (faults - MAX_FAULTS), LONGEST_REST / FIRST_REST)
            outlook = f"After {faults} tries it rests, unless an organizer retries it."
        row.update(state=state, faults=faults, lease_expires_at=None, available_at=now() + pause)
        explain(row, f"Our fault, not the controller's: {reason}. {outlook}")
        bookkeeping.note_fault(match.pk, reason)


def rested() -> QuerySet[Match]:
    """Those set aside that are due for one more try."""
    set_aside = Match.objects.filter(state=Match.State.PLATFORM_FAULT, faults__gte=MAX_FAULTS)
    return set_aside.filter(available_at__lte=now())


def explain(matches: QuerySet[Match], note: str) -> None:
    """Say why these matches wait, also on the uploads that wait for them."""
    # With a join, PostgreSQL would not look at the status again after waiting for the row.
    seated = MatchSeat.objects.filter(match__in=matches).values("entry")
    checking = Entry.objects.filter(status=Entry.Status.CHECKING, pk__in=seated)
    checking.exclude(detail=note).update(detail=note)
    matches.exclude(note=note).update(note=note)
