"""Whether entries are open, and whether the field is settled."""

from django.db.models import Exists, OuterRef

from competitions.contests.models import Competition
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in
from competitions.matches.models import Match
from simulation.scoring.stage import counted


def why_not_reopen(competition: Competition) -> str:
    """Empty if entries can be opened again now."""
    if not competition.is_closed:
        return "Entries are open."
    if competition.is_released:
        return f"New entries could be tuned to the released {competition.venue_noun}s."
    if competition.stages.filter(started_at__isnull=False).exists():
        return "A ranked stage has started with the pinned entries."
    return ""


def why_field_is_unsettled(competition: Competition) -> str:
    if not competition.is_closed:
        return "Close entries first."
    pending = entries_in(competition).filter(status=Entry.Status.CHECKING, is_practice_only=False)
    pinned = entries_in(competition).filter(is_pinned=True)
    # A version older than its team's pinned one cannot change the field.
    pending = pending.exclude(
        Exists(pinned.filter(entrant=OuterRef("entrant"), version__gt=OuterRef("version")))
    )
    if pending.filter(seats__match__state=Match.State.PLATFORM_FAULT).exists():
        return "The check of an upload ended in a platform fault. Retry it first."
    if count := pending.count():
        return f"Still checking {counted(count, 'upload')} from before entries closed."
    if not pinned.exists():
        return "Nobody had a ready entry when entries closed."
    return ""
