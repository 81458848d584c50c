"""The queue. A worker owns a match while the match is running under the attempt that it claimed."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from competitions.entries.models import Entry
from competitions.matches import bookkeeping, presence
from competitions.matches.models import Match
from simulation.names import counted

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
MAX_FAULTS = 3
PAUSE_PER_FAULT = timedelta(seconds=2)


@dataclass(frozen=True)
class Lease:
    match_id: int
    attempt: int

    @property
    def held(self) -> QuerySet[Match]:
        """The match, or nothing once the lease has ended or passed to another worker."""
        return running().filter(pk=self.match_id, attempt=self.attempt)


def running() -> QuerySet[Match]:
    return Match.objects.filter(state=Match.State.RUNNING)


def claimable() -> QuerySet[Match]:
    return Match.objects.filter(
        state=Match.State.QUEUED, is_paused=False, available_at__lte=timezone.now()
    )


def claimable_checks() -> QuerySet[Match]:
    """A team's checks run one at a time, so that its slow ones cannot take every worker."""
    checking = running().filter(priority=Match.Priority.CHECK, team__isnull=False)
    checks = claimable().filter(priority=Match.Priority.CHECK)
    return checks.exclude(team__in=checking.values("team"))


def claim(*, only_checks: bool = False) -> Lease | None:
    """Take the most urgent match that this worker may play, if there is one."""
    lease = _claim_first(claimable_checks())
    if lease or only_checks:
        return lease
    return _claim_first(claimable().filter(priority__gt=Match.Priority.CHECK))


def _claim_first(matches: QuerySet[Match]) -> Lease | None:
    if outdated := presence.mismatched_disciplines(presence.engines()):
        matches = matches.exclude(competition__discipline__in=outdated)
    while first := matches.order_by("priority", "turn", "pk").values_list("pk", "attempt").first():
        match_id, attempt = first
        now = timezone.now()
        unclaimed = matches.filter(pk=match_id, attempt=attempt)
        if unclaimed.update(
            state=Match.State.RUNNING,
            attempt=attempt + 1,
            worker=presence.own_name(),
            note="",
            started_at=now,
            lease_expires_at=now + LEASE,
        ):
            return Lease(match_id, attempt + 1)
    return None


def renew(lease: Lease) -> bool:
    return bool(lease.held.update(lease_expires_at=timezone.now() + LEASE))


def hand_back(matches: QuerySet[Match]) -> bool:
    """An interruption is not a fault, so it costs the match nothing."""
    if count := matches.update(state=Match.State.QUEUED, lease_expires_at=None):
        logger.info("Handed back %s.", counted(count, "match"))
    return bool(count)


@transaction.atomic
def record_fault(matches: QuerySet[Match], reason: str) -> None:
    """Try these running matches again after a pause, or give up on those that keep failing."""
    for match in matches.select_for_update().only("faults"):
        faults = match.faults + 1
        row = Match.objects.filter(pk=match.pk)
        if faults < MAX_FAULTS:
            state, outlook = Match.State.QUEUED, "It will be tried again at no cost."
        else:
            state = Match.State.PLATFORM_FAULT
            outlook = f"After {faults} tries it waits for an organizer to retry it."
        row.update(
            state=state,
            faults=faults,
            lease_expires_at=None,
            available_at=timezone.now() + PAUSE_PER_FAULT * faults,
        )
        explain(row, f"Our fault, not the controller's: {reason}. {outlook}")
        bookkeeping.note_fault(match.pk, reason)


def explain(matches: QuerySet[Match], note: str) -> None:
    """Say why these matches wait, also on the uploads that wait for them."""
    checking = Entry.objects.filter(status=Entry.Status.CHECKING, seats__match__in=matches)
    checking.exclude(detail=note).update(detail=note)
    matches.exclude(note=note).update(note=note)
