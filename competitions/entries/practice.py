"""Reads of practice: what an entry played there."""

from django.db.models import QuerySet

from competitions.contests.permissions import User
from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.matches.selectors import visible_matches


def practice_matches(user: User, entry: Entry) -> QuerySet[Match]:
    """Those that the practice table counts, venue by venue."""
    matches = visible_matches(user, entry=entry)
    return matches.filter(kind=Match.Kind.PRACTICE, stage__isnull=False).order_by(
        "stage", "venue__index", "repeat"
    )
