"""The log of who did what to a competition, and why."""

from django.db.models import QuerySet

from competitions.contests.models import AuditEvent, Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from simulation.names import one_line

MAX_REASON = 2000  # characters


def record(actor: User | None, competition: Competition, action: str, reason: str = "") -> None:
    """Call in the action's own transaction, and only if it changed something."""
    name = actor.get_username() if actor else ""
    AuditEvent.objects.create(competition=competition, actor=name, action=action, reason=reason)


def events_for(user: User, competition: Competition) -> QuerySet[AuditEvent]:
    """Newest first."""
    require(can_manage(user, competition))
    return competition.audit_events.all()


def clean_reason(text: str, *, required: bool = True) -> str:
    """An organizer's own words, fit to be stored. Line breaks are kept."""
    text = "\n".join(map(one_line, text.splitlines())).strip()
    if required and not text:
        raise Refused("Give a reason.", field="reason")
    if len(text) > MAX_REASON:
        message = f"Use at most {MAX_REASON:,} characters. This has {len(text):,}."
        raise Refused(message, field="reason")
    return text
