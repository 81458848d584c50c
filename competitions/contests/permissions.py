"""Who may do what. Every predicate takes anonymous users too."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from competitions.contests.models import Competition, Entrant, Venue
from competitions.entries.models import Entry
from competitions.matches.models import Match

# An account or `AnonymousUser`. The account model lives in the layer above this one.
User = Any


def can_create_competition(user: User) -> bool:
    return bool(user.is_active and user.is_organizer)


def can_manage(user: User, competition: Competition) -> bool:
    """A co-organizer needs no right to create competitions, so that an assistant can be one."""
    if can_create_competition(user) and (competition.is_demo or competition.owner_id == user.pk):
        return True
    return bool(user.is_active) and competition.co_organizers.filter(pk=user.pk).exists()


def managed_by(user: User) -> QuerySet[Competition]:
    """`can_manage`, as a query."""
    if not user.is_active:
        return Competition.objects.none()
    own = Q(is_demo=True) | Q(owner=user.pk) if can_create_competition(user) else Q()
    return Competition.objects.filter(own | Q(pk__in=user.co_organized.values("pk")))


def listed_for(user: User) -> QuerySet[Competition]:
    """The public competitions, and those that the user organizes or takes part in."""
    listed = Q(visibility=Competition.Visibility.PUBLIC)
    if user.is_active:
        listed |= Q(pk__in=managed_by(user))
        listed |= Q(pk__in=user.memberships.values("competition"))
        listed |= Q(pk__in=user.participations.values("competition"))
    return Competition.objects.filter(listed)


def visible_to(user: User) -> QuerySet[Competition]:
    """To the user, any other competition does not exist, and nor does anything in it."""
    return listed_for(user) | Competition.objects.filter(visibility=Competition.Visibility.UNLISTED)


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


def can_see_venue_of(user: User, match: Match) -> bool:
    return not match.venue.is_hidden or can_see_hidden(user, match.competition)


def can_see_match(user: User, match: Match) -> bool:
    """That it exists, and its statuses. An upload's check is the business of its team."""
    if not can_see_competition(user, match.competition):
        return False
    if match.kind == Match.Kind.REJUDGE:
        return can_manage(user, match.competition)
    return match.kind != Match.Kind.CHECK or can_see_entry(user, match.seats.all()[0].entry)


def can_watch(user: User, match: Match) -> bool:
    """Its venue, frames, replay and scores."""
    return can_see_venue_of(user, match) and can_see_match(user, match)


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied
