"""Closing entries, and opening them again."""

from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.entries.counting import pin
from competitions.entries.selectors import entries_in
from competitions.entries.windows import Window, why_not_reopen
from competitions.errors import Refused


def close_entries(*, actor: User, competition: Competition) -> None:
    """Pin the version of each entrant that counts. One still being checked may yet replace it."""
    require(can_manage(actor, competition))
    close(competition, actor=actor)
    competition.refresh_from_db()


def reopen_entries(*, actor: User, competition: Competition) -> None:
    require(can_manage(actor, competition))
    with transaction.atomic():
        current = locked(competition)
        if current.is_closed:
            if reason := why_not_reopen(current):
                raise Refused(reason)
            current.closed_at = None
            if current.closes_at and current.closes_at <= timezone.now():
                current.closes_at = None  # or they would close again at once
            current.save(update_fields=["closed_at", "closes_at"])
            entries_in(current).update(is_pinned=False, is_practice_only=False)
            audit.record(actor, current, "Reopened entries")
    competition.refresh_from_db()


def close_due() -> None:
    """Close the competitions whose time has come. Uploads do not wait for this to be refused."""
    for competition in Competition.objects.filter(closed_at=None, closes_at__lte=timezone.now()):
        with transaction.atomic():
            # Its organizer may just have moved the time.
            if Window.of(locked(competition)).has_closed:
                close(competition, actor=None)


@transaction.atomic
def close(competition: Competition, *, actor: User | None) -> None:
    competition = locked(competition)
    if not competition.closed_at:
        now = timezone.now()
        competition.closed_at = min(competition.closes_at or now, now)
        competition.save(update_fields=["closed_at"])
        pin(competition, entries_in(competition))
        audit.record(actor, competition, "Closed entries")
