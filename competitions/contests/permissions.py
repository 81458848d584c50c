"""Who may do what. Every predicate takes anonymous users too."""

from collections.abc import Set
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from competitions.contests.models import Competition, Entrant, Membership, Stage, Venue
from competitions.entries.models import Entry
from competitions.matches.models import PRIVATE_KINDS, Match, MatchSeat
from competitions.shows.holds import holds_in
from competitions.shows.models import flagged
from competitions.standings.models import Publication

# An account or `AnonymousUser`. The account model lives in the layer above this one.
User = Any

_NONE = Q(pk__in=[])


def can_create_competition(user: User) -> bool:
    return bool(user.is_active and user.is_organizer)


def can_manage(user: User, competition: Competition) -> bool:
    """A co-organizer needs no right to create competitions, so that an assistant can be one."""
    if can_create_competition(user) and (competition.is_demo or competition.owner_id == user.pk):
        return True
    return bool(user.is_active) and competition.co_organizers.filter(pk=user.pk).exists()


def managed_by(user: User) -> QuerySet[Competition]:
    """`can_manage`, as a query."""
    return Competition.objects.filter(_is_managed_by(user))


def joined_by(user: User) -> QuerySet[Competition]:
    """Those in which the user has a team, or a place on the roster."""
    return Competition.objects.filter(_is_joined_by(user))


def listed_for(user: User) -> QuerySet[Competition]:
    """The public competitions, and those that the user organizes or takes part in."""
    is_public = Q(visibility=Competition.Visibility.PUBLIC)
    return Competition.objects.filter(is_public | _is_managed_by(user) | _is_joined_by(user))


def visible_to(user: User) -> QuerySet[Competition]:
    """To the user, any other competition does not exist, and nor does anything in it."""
    is_open = ~Q(visibility=Competition.Visibility.INVITATION)
    return Competition.objects.filter(is_open | _is_managed_by(user) | _is_joined_by(user))


def can_see_competition(user: User, competition: Competition) -> bool:
    if competition.visibility != Competition.Visibility.INVITATION:
        return True
    return visible_to(user).filter(pk=competition.pk).exists()


def is_member(user: User, entrant: Entrant) -> bool:
    return bool(user.is_active) and entrant.memberships.filter(user=user.pk).exists()


def can_see_entry(user: User, entry: Entry) -> bool:
    return can_manage(user, entry.entrant.competition) or is_member(user, entry.entrant)


def can_see_hidden(user: User, competition: Competition) -> bool:
    return competition.is_released or can_manage(user, competition)


def can_see_venue(user: User, venue: Venue) -> bool:
    return not venue.is_hidden or can_see_hidden(user, venue.competition)


def on_visible_venue(user: User) -> Q:
    """`can_see_venue`, as a filter of matches."""
    is_public = Q(is_hidden=False) | Q(competition__released_at__isnull=False)
    venues = Venue.ever.filter(is_public | Q(competition__in=managed_by(user)))
    return Q(venue__in=venues)


def teams_of(user: User) -> QuerySet[Membership, int]:
    memberships = Membership.objects.filter(user=user.pk)
    return (memberships if user.is_active else memberships.none()).values_list("entrant", flat=True)


def is_frozen_for(user: User, competition: Competition) -> bool:
    """The user may learn nothing of what other teams have done since `frozen_at`."""
    return competition.frozen_at is not None and not can_manage(user, competition)


def visible_entrants(user: User, competition: Competition) -> QuerySet[Entrant]:
    """A first upload joins a competition, so a freeze hides the teams that are newer."""
    entrants = competition.entrants.all()
    if not is_frozen_for(user, competition):
        return entrants
    is_older = Q(created_at__lte=competition.frozen_at)
    return entrants.filter(is_older | Q(is_baseline=True) | Q(pk__in=teams_of(user)))


def matches_seen(user: User, among: QuerySet[Competition]) -> QuerySet[Match]:
    return Match.objects.filter(is_seen(user, among))


def is_seen(
    user: User, among: QuerySet[Competition], *, without: Set[Match.Kind] = frozenset()
) -> Q:
    """The matches of these competitions whose existence and statuses the user may know.

    An upload's check is the business of its team and the organizers, a trial that of its team
    alone, and a rejudge that of the organizers. What a show holds is nobody's.

    A list may put 100,000 matches to this test. So the competitions are read first, which spares a
    join, and a match's kind is looked at once, also for the private kinds that it is `without`.
    """
    rows = among.annotate(is_managed=_is_managed_by(user)).values_list(
        "pk", "frozen_at", "is_managed"
    )
    teams = list(teams_of(user))
    managed, unfrozen, others = [], [], _NONE
    for pk, frozen_at, is_managed in rows:
        if is_managed:
            managed.append(pk)
        elif frozen_at:
            others |= Q(competition=pk) & _despite_freeze(pk, frozen_at, teams)
        else:
            unfrozen.append(pk)

    def of_kinds(closed: Set[Match.Kind]) -> Q:
        is_open = Q(*(~Q(kind=kind) for kind in sorted(closed | without)))
        own = sorted(closed - without - {Match.Kind.REJUDGE})
        return is_open | Q(kind__in=own) & _has_seat(teams) if own else is_open

    seen = Q(competition__in=managed) & of_kinds({Match.Kind.TRIAL}) if managed else _NONE
    if len(managed) < len(rows):
        seen |= (others | Q(competition__in=unfrozen)) & of_kinds(PRIVATE_KINDS)
    for hold in holds_in([row[0] for row in rows]).values():
        seen &= ~hold.matches
    return seen


def can_watch(user: User, match: Match) -> bool:
    """Its venue, frames, replay and scores."""
    seen = matches_seen(user, visible_to(user).filter(pk=match.competition_id))
    return seen.filter(on_visible_venue(user), pk=match.pk).exists()


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


def _is_managed_by(user: User) -> Q:
    if not user.is_active:
        return _NONE
    own = Q(is_demo=True) | Q(owner=user.pk) if can_create_competition(user) else Q()
    return own | Q(pk__in=user.co_organized.values("pk"))


def _is_joined_by(user: User) -> Q:
    if not user.is_active:
        return _NONE
    has_team = Q(pk__in=user.memberships.values("competition"))
    return has_team | Q(pk__in=user.participations.values("competition"))


def _has_seat(teams: list[int]) -> Q:
    if not teams:
        return _NONE
    return Q(pk__in=MatchSeat.objects.filter(entry__entrant__in=teams).values("match"))


def _despite_freeze(competition_id: int, frozen_at: datetime, teams: list[int]) -> Q:
    """What had finished, a team's own practice, and what organizers have aired or published."""
    shown = Q(finished_at__lte=frozen_at) | Q(stage__in=Stage.objects.filter(is_broadcast=True))
    shown |= Q(pk__in=flagged())
    if teams:
        rivals = MatchSeat.objects.filter(match=OuterRef("pk"), entry__entrant__is_baseline=False)
        rivals = rivals.exclude(entry__entrant__in=teams)
        shown |= _has_seat(teams) & ~Q(kind=Match.Kind.RANKED) & ~Q(Exists(rivals))
    later = Publication.objects.filter(competition=competition_id, created_at__gt=frozen_at)
    if published_at := later.values_list("created_at", flat=True).first():
        stages = Stage.objects.filter(finished_at__lte=published_at)
        shown |= Q(finished_at__lte=published_at) & (
            Q(stage__in=stages) | Q(former_stage__in=stages)
        )
    return shown
