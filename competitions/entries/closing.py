"""Closing entries, and opening them again."""

from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.entries.selectors import entries_in
from competitions.entries.services import pin_latest
from competitions.entries.windows import why_not_reopen
from competitions.errors import Refused


def close_entries(*, actor: User, competition: Competition) -> None:
    """Pin each entrant's latest ready version. One still being checked is pinned if it passes."""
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
            current.save(update_fields=["closed_at"])
            entries_in(current).update(is_pinned=False, is_practice_only=False)
            audit.record(actor, current, "Reopened entries")
    competition.refresh_from_db()


@transaction.atomic
def close(competition: Competition, *, actor: User | None) -> None:
    competition = locked(competition)
    if not competition.is_closed:
        competition.closed_at = timezone.now()
        competition.save(update_fields=["closed_at"])
        pin_latest(entries_in(competition))
        audit.record(actor, competition, "Closed entries")
