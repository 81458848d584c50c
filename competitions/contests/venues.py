"""Organizers' own venues, in place of those that a competition began with or beside them."""

from dataclasses import asdict, replace

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import why_not_change_venues
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in, latest_versions
from competitions.errors import Refused
from competitions.matches.models import Match
from competitions.matches.planning import plan_practice
from competitions.matches.withdrawal import detach
from simulation.errors import BadInput
from simulation.registry import get_discipline

MAX_VENUES = 10  # hidden ones, and as many public ones


def upload_venue(
    *,
    actor: User,
    competition: Competition,
    is_hidden: bool,
    index: int,
    filename: str,
    data: bytes,
) -> Venue:
    """Replace the venue at `index`, or add one if that is the next index."""
    require(can_manage(actor, competition))
    try:
        # Reading is the slow part, so it comes before the lock.
        read = get_discipline(competition.discipline).read_venue(filename, data)
    except BadInput as error:
        raise Refused(str(error), field="file") from error
    with transaction.atomic():
        competition = locked(competition)
        if reason := why_not_change_venues(competition, is_hidden=is_hidden):
            raise Refused(reason)
        old = competition.venues.filter(is_hidden=is_hidden, index=index).first()
        if old and old.load() == read:
            return old
        if old:
            Venue.objects.filter(pk=old.pk).update(is_replaced=True)
        else:
            _make_room(competition, is_hidden, index)
        venue = competition.new_venue(read, is_hidden=is_hidden, index=index)
        venue.save()
        place = f"{'hidden' if is_hidden else 'practice'} {competition.venue_noun} {index + 1}"
        action = f"Replaced {place}, {old.name}, with" if old else f"Added {place},"
        audit.record(actor, competition, f"{action} {venue.name}")
        if not is_hidden:
            _restart_practice(competition)
        if old and not old.matches.exists():
            old.delete()
    return venue


def _make_room(competition: Competition, is_hidden: bool, index: int) -> None:
    """The stages that play all the venues of a kind play the new one too."""
    count = competition.venues.filter(is_hidden=is_hidden).count()
    if index != count:
        raise Refused(f"There is no such {competition.venue_noun} to replace.")
    if count >= MAX_VENUES:
        raise Refused(f"There can be {MAX_VENUES} {competition.venue_noun}s of each kind.")
    for stage in competition.stages.all():
        if stage.is_ranked == is_hidden and stage.spec.venue_count == count:
            stage.definition = asdict(replace(stage.spec, venue_count=count + 1))
            stage.slots.append([is_hidden, index])
            stage.save(update_fields=["definition", "slots"])


def _restart_practice(competition: Competition) -> None:
    """Runs so far keep their pages and replays, but leave the table."""
    runs = competition.matches.filter(stage__state=Stage.State.OPEN)
    runs.filter(state__in=[Match.State.QUEUED, Match.State.PLATFORM_FAULT]).delete()
    detach(runs)
    ready = entries_in(competition).filter(status=Entry.Status.READY)
    for entry in latest_versions(ready).select_related("entrant__competition").order_by("pk"):
        plan_practice(entry)
