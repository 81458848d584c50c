"""A competition's venues: built in, uploaded or generated, for practice or hidden."""

import secrets

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked, organizing
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.optima import require_optimum_in_stages
from competitions.contests.permissions import User, can_manage, require
from competitions.entries.counting import restart_practice
from competitions.errors import Refused
from simulation.discipline import Venue as VenueDocument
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
    """Replace the venue at `index`, or add one if that is the next index. So do the next two."""
    require(can_manage(actor, competition))
    read = read_venue_file(competition, filename, data)
    return _put(actor, competition, is_hidden, index, read, Venue.Origin.UPLOADED)


def choose_built_in_venue(
    *, actor: User, competition: Competition, is_hidden: bool, index: int, name: str
) -> Venue:
    require(can_manage(actor, competition))
    discipline = get_discipline(competition.discipline)
    # Checked here because `load_venue` would take any other name for a path on the server.
    if name not in discipline.venue_names():
        raise Refused(f"Choose one of: {', '.join(discipline.venue_names())}.", field="name")
    read = discipline.load_venue(name)
    require_optimum_in_stages(competition, read, "name")
    return _put(actor, competition, is_hidden, index, read, Venue.Origin.BUILT_IN)


def generate_venue(*, actor: User, competition: Competition, is_hidden: bool, index: int) -> Venue:
    require(can_manage(actor, competition))
    # For the task of the one that it replaces, or else of the first.
    like = competition.venues.filter(is_hidden=is_hidden, index=index) or competition.venues.all()
    read = unseen(competition, like.values_list("task", flat=True)[0])
    require_optimum_in_stages(competition, read, "")
    return _put(actor, competition, is_hidden, index, read, Venue.Origin.GENERATED)


@transaction.atomic
def remove_venue(
    *, actor: User, competition: Competition, is_hidden: bool, index: int, name: str
) -> None:
    """One that no stage plays. Those after it move up, so the numbers have no gap, and `name`
    keeps a repeated request from removing the next one too."""
    competition = organizing(actor, competition)
    venue = competition.venues.filter(is_hidden=is_hidden, index=index, name=name).first()
    if not venue:
        raise Refused(f"There is no such {competition.venue_noun}.")
    stages = list(competition.stages.all())
    if reason := why_not_remove(venue, stages):
        raise Refused(reason)
    audit.record(actor, competition, f"Removed {_place(venue)}, {venue.name}")
    _retire(venue)
    for later in competition.venues.filter(is_hidden=is_hidden, index__gt=index):
        moved = competition.new_venue(later.load(), is_hidden=is_hidden, index=later.index - 1)
        Venue.objects.filter(pk=later.pk).update(index=moved.index, label=moved.label)
    for stage in stages:
        stage.slots = [[kind, at - (kind == is_hidden and at > index)] for kind, at in stage.slots]
        stage.save(update_fields=["slots"])


def unseen(competition: Competition, task: str) -> VenueDocument:
    """Generated from a seed that is kept nowhere."""
    return get_discipline(competition.discipline).task(task).generate_venue(secrets.randbits(128))


def require_same_task(venue: Venue, other: Venue, *, field: str | None = None) -> None:
    """The scores of two tasks cannot be ranked together."""
    if venue.task != other.task:
        task = get_discipline(venue.competition.discipline).task
        raise Refused(
            f"{venue.name} is for {task(venue.task).title} and {other.name} for "
            f"{task(other.task).title}. A stage cannot mix the two.",
            field=field,
        )


def read_venue_file(competition: Competition, filename: str, data: bytes) -> VenueDocument:
    """It can be slow, so call it before taking the lock."""
    try:
        read = get_discipline(competition.discipline).read_venue(filename, data)
    except BadInput as error:
        raise Refused(str(error), field="file") from error
    require_optimum_in_stages(competition, read, "file")
    return read


def players_of(venue: Venue, stages: list[Stage]) -> list[Stage]:
    return [stage for stage in stages if [venue.is_hidden, venue.index] in stage.slots]


def why_not_add(competition: Competition, *, is_hidden: bool) -> str:
    """Empty if it can have a hidden venue, or else a public one, that it has not had so far."""
    if competition.is_demo:
        return f"The demo keeps its own {competition.venues_noun}."
    if is_hidden and competition.is_released:
        return f"These {competition.venues_noun} have been released."
    return ""


def why_not_replace(venue: Venue, stages: list[Stage]) -> str:
    competition, players = venue.competition, players_of(venue, stages)
    noun = competition.venue_noun
    if reason := why_not_add(competition, is_hidden=venue.is_hidden):
        return reason
    if any(stage.started_at for stage in players):
        return f"A ranked stage has started on it. A rejudge can replace a faulty {noun}."
    if competition.practice_has_ended and not all(stage.is_ranked for stage in players):
        return "Practice has ended."
    if any(stage.edition > 1 for stage in players) and competition.publications.exists():
        return f"Standings on this {noun} have been published."
    return ""


def why_not_remove(venue: Venue, stages: list[Stage]) -> str:
    competition = venue.competition
    if players := players_of(venue, stages):
        return f"{venue.name} is played in {', '.join(map(str, players))}. Take it out there first."
    if any(stage.started_at for stage in stages) or competition.publications.exists():
        return f"The {competition.venues_noun} keep their numbers once a ranked stage has started."
    return why_not_add(competition, is_hidden=venue.is_hidden)


@transaction.atomic
def _put(
    actor: User,
    competition: Competition,
    is_hidden: bool,
    index: int,
    read: VenueDocument,
    origin: str,
) -> Venue:
    competition = locked(competition)
    stages = list(competition.stages.all())
    venue = competition.new_venue(read, is_hidden=is_hidden, index=index, origin=origin)
    if old := competition.venues.filter(is_hidden=is_hidden, index=index).first():
        if reason := why_not_replace(old, stages):
            raise Refused(reason)
        if old.load() == read:
            return old
        if players_of(old, stages):
            require_same_task(venue, old)
        _retire(old)
    else:
        _make_room(venue, stages)
    venue.save()
    action = f"Replaced {_place(old)}, {old.name}, with" if old else f"Added {_place(venue)},"
    audit.record(actor, competition, f"{action} {venue.name}")
    if not all(stage.is_ranked for stage in players_of(venue, stages)):
        restart_practice(competition)
    return venue


def _make_room(venue: Venue, stages: list[Stage]) -> None:
    """The stages to come that play just all the venues of a kind play the new one too, if it sets
    their task."""
    competition, is_hidden, index = venue.competition, venue.is_hidden, venue.index
    if reason := why_not_add(competition, is_hidden=is_hidden):
        raise Refused(reason)
    count = competition.venues.filter(is_hidden=is_hidden).count()
    if index != count:
        raise Refused(f"There is no such {competition.venue_noun} to replace.")
    if count >= MAX_VENUES:
        raise Refused(f"There can be {MAX_VENUES} {competition.venues_noun} of each kind.")
    for stage in stages:
        is_over = stage.started_at if stage.is_ranked else competition.practice_has_ended
        plays_all = sorted(stage.slots) == [[is_hidden, at] for at in range(count)]
        if plays_all and stage.spec.task == venue.task and not is_over:
            stage.slots.append([is_hidden, index])
            stage.redefine(venue_count=count + 1)
            stage.save(update_fields=["slots", "definition"])


def _retire(venue: Venue) -> None:
    """It stays for the matches and the started stages that lead to it."""
    Venue.objects.filter(pk=venue.pk).update(is_replaced=True)


def _place(venue: Venue) -> str:
    kind = "hidden" if venue.is_hidden else "practice"
    return f"{kind} {venue.competition.venue_noun} {venue.index + 1}"
