"""Entries are private to their team and the organizers."""

from typing import IO

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, QuerySet

from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, can_see_entry, require
from competitions.entries.models import Entry
from competitions.errors import Refused
from competitions.shows.holds import is_practice_held


def entry_for(user: User, pk: int) -> Entry | None:
    """None too for an entry that is not theirs to see."""
    entry = _marked(Entry.objects.select_related("entrant__competition")).filter(pk=pk).first()
    return entry if entry and can_see_entry(user, entry) else None


def entries_of(user: User, competition: Competition) -> QuerySet[Entry]:
    """The versions of the user's own team, newest first."""
    if not user.is_active:
        return Entry.objects.none()
    return _marked(entries_in(competition).filter(entrant__members=user).select_related("entrant"))


def all_entries(user: User, competition: Competition) -> QuerySet[Entry]:
    require(can_manage(user, competition))
    return _marked(entries_in(competition).select_related("entrant"))


def entry_archive(user: User, entry: Entry) -> IO[bytes]:
    """Its files, as a zip."""
    require(can_see_entry(user, entry))
    return stored_archive(entry)


def stored_archive(entry: Entry) -> IO[bytes]:
    """For a caller that knows whose it is: it asks for no permission."""
    try:
        return default_storage.open(entry.archive)
    except FileNotFoundError as error:
        raise Refused(
            f"The files of {entry} are missing from the server's storage. "
            "Ask its operator to restore them, or upload them again."
        ) from error


def entries_in(competition: Competition) -> QuerySet[Entry]:
    """For services: it asks for no permission."""
    return Entry.objects.filter(entrant__competition=competition)


def eligible_entries(competition: Competition) -> QuerySet[Entry]:
    """Those whose entrants are not disqualified."""
    return entries_in(competition).filter(entrant__disqualification="")


def latest_versions(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    newer = entries.filter(entrant=OuterRef("entrant"), version__gt=OuterRef("version"))
    return entries.exclude(Exists(newer))


def _marked(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.annotate(is_score_held=is_practice_held())
