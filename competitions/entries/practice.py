"""Reads of practice: what every entry plays there, and what one has played."""

from django.db.models import QuerySet

from competitions.contests.models import Competition, Venue
from competitions.contests.permissions import User
from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.matches.selectors import visible_matches
from simulation.discipline import Json
from simulation.scoring.stage import PlannedMatch


def practice_matches(user: User, entry: Entry) -> QuerySet[Match]:
    """Those that the practice table counts, venue by venue."""
    matches = visible_matches(user, entry=entry)
    return matches.filter(kind=Match.Kind.PRACTICE, stage__isnull=False).order_by(
        "stage", "venue__index", "repeat"
    )


def practice_plan(competition: Competition) -> list[tuple[Venue, PlannedMatch, Json]]:
    """The runs that a new entry gets, with their rules. Anybody may know them: each seed is in
    a public replay, and is derived one way from the stage's, which stays here."""
    stage = competition.practice
    venues, planned = stage.venues(), stage.kind.plan(stage.spec, [0], [], stage.seed)
    planned.sort(key=lambda match: (match.venue, match.repeat))
    return [(venues[match.venue], match, stage.spec.rules) for match in planned]
