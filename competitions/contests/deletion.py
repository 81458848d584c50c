"""Deleting a competition that nobody can have cited."""

import logging

from django.db import transaction
from django.db.models import QuerySet

from competitions.contests.locks import lock_to_delete, locked
from competitions.contests.models import Competition
from competitions.contests.organizers import is_owner
from competitions.contests.permissions import User, require
from competitions.entries.models import Entry
from competitions.errors import Refused
from competitions.files.discarding import discard
from competitions.matches.models import Match, Result

logger = logging.getLogger(__name__)


def why_not_delete(competition: Competition) -> str:
    if competition.publications.exists():
        return "It has published standings, whose addresses are permanent."
    return ""


@transaction.atomic
def delete_competition(*, actor: User, competition: Competition, confirmation: str) -> None:
    """With its teams, entries, matches and files. `confirmation` must be its address."""
    require(is_owner(actor, competition))
    competition = locked(competition, to_delete=True)
    if reason := why_not_delete(competition):
        raise Refused(f"{competition} cannot be deleted. {reason}")
    if confirmation.strip().lower() != competition.slug:
        raise Refused(f"Type {competition.slug} to confirm.", field="confirmation")
    delete_files_of(Entry.ever.filter(entrant__competition=competition), competition.matches.all())
    competition.delete()
    # Its audit log goes with it, so the site's own log takes this line.
    logger.warning("%s deleted the competition %s.", actor, competition.slug)


def delete_files_of(entries: QuerySet[Entry], matches: QuerySet[Match]) -> None:
    """Call before deleting their rows. The files go once that is committed."""
    lock_to_delete(matches)
    replays = Result.objects.filter(match__in=matches).values_list("replay", flat=True)
    discard(set(replays).union(*entries.values_list("archive", "build")))
