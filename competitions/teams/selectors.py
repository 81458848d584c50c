"""Reads of teams. Who is in one is known to its members, its guests and the organizers."""

from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, TextChoices, Value, When

from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import (
    User,
    can_manage,
    can_see_competition,
    is_member,
    require,
)
from competitions.entries.models import Entry
from competitions.entries.windows import Window
from competitions.hashing import hashed
from competitions.teams.models import Participant, TeamInvitation
from competitions.teams.placing import has_quota
from simulation.names import one_line


class Progress(TextChoices):
    """Of a person's team."""

    NO_UPLOAD = "No upload"
    NOT_WORKING = "No working entry"
    WORKING = "Working entry"


class Showing(TextChoices):
    NOT_ACCEPTED = "not_accepted", "Not accepted"
    NO_ENTRY = "no_entry", "No working entry"
    NO_TEAM = "no_team", "No team"


_FILTERS: dict[str, Q] = {
    Showing.NOT_ACCEPTED: Q(user=None),
    Showing.NO_ENTRY: ~Q(progress=Progress.WORKING),
    Showing.NO_TEAM: Q(entrant=None),
}
_SEARCHED = (
    "external_id",
    "name",
    "email",
    "user__username",
    "entrant__name",
    "entrant__external_id",
)
_MAX_WORDS = 8  # of a search


def roster_of(
    user: User, competition: Competition, *, search: str = "", showing: str = ""
) -> QuerySet[Participant]:
    """Everybody who takes part or is asked to, in the order of their adding, with `progress`."""
    require(can_manage(user, competition))
    entries = Entry.objects.filter(entrant=OuterRef("entrant"))
    working = entries.filter(status=Entry.Status.READY, is_practice_only=False)
    people = competition.participants.select_related("user", "entrant", "delivery").annotate(
        progress=Case(
            When(Exists(working), then=Value(Progress.WORKING)),
            When(Exists(entries), then=Value(Progress.NOT_WORKING)),
            default=Value(Progress.NO_UPLOAD),
        )
    )
    for word in one_line(search).split()[:_MAX_WORDS]:
        people = people.filter(reduce(or_, (Q((f"{f}__icontains", word)) for f in _SEARCHED)))
    return people.filter(_FILTERS.get(showing, Q()))


def roster_counts(user: User, competition: Competition) -> dict[str, int]:
    """By `Showing`, and under "" of everybody."""
    return {key: roster_of(user, competition, showing=key).count() for key in ("", *_FILTERS)}


def members_of(user: User, entrant: Entrant) -> list[str]:
    """Their usernames."""
    require(is_member(user, entrant) or can_manage(user, entrant.competition))
    return list(entrant.memberships.order_by("pk").values_list("user__username", flat=True))


def invitations_from(user: User, entrant: Entrant) -> QuerySet[TeamInvitation]:
    require(is_member(user, entrant))
    return entrant.invitations.select_related("user", "invited_by")


def invitations_to(user: User, competition: Competition) -> QuerySet[TeamInvitation]:
    return _invitations().filter(user=user, entrant__competition=competition)


def team_invitation(user: User, competition: Competition, pk: int) -> TeamInvitation | None:
    """One to the user or from their team."""
    theirs = Q(user=user) | Q(entrant__members=user)
    return _invitations().filter(theirs, entrant__competition=competition, pk=pk).first()


def team_invitation_at(user: User, secret: str) -> TeamInvitation | None:
    """None too for somebody who is not let into its competition."""
    found = _invitations().filter(secret_hash=hashed(secret)).first()
    return found if found and can_see_competition(user, found.entrant.competition) else None


def why_locked(competition: Competition) -> str:
    """Empty while entrants may change their teams."""
    if Window.of(competition).has_closed:
        return "Entries have closed, so only an organizer can change teams now."
    return ""


def why_members_are_fixed(entrant: Entrant) -> str:
    """Empty while people may join and leave it by themselves."""
    if entrant.is_disqualified:
        return f"{entrant} is disqualified, so only an organizer can change who is in it."
    if entrant.external_id:
        return f"The organizers put {entrant} together, so only they can change who is in it."
    return why_locked(entrant.competition)


def why_not_leave(entrant: Entrant) -> str:
    if reason := why_members_are_fixed(entrant):
        return reason
    if entrant.entries.exists() and entrant.memberships.count() == 1:
        return (
            f"You cannot leave {entrant}, because its uploads would be left with nobody. "
            "Invite others to it instead, or ask an organizer to move you."
        )
    return ""


def does_leaving_bind(entrant: Entrant) -> bool:
    """Whoever leaves it could not start or join another team by themselves."""
    return has_quota(entrant.competition) and entrant.entries.exists()


def records_of(user: User) -> list[dict[str, Any]]:
    """What is held about the user, for the export of their account."""
    return [
        {
            "competition": person.competition.slug,
            "id": person.external_id,
            "name": person.name,
            "email": person.email,
            "team": person.entrant.name if person.entrant else None,
        }
        for person in user.participations.select_related("competition", "entrant")
    ]


def _invitations() -> QuerySet[TeamInvitation]:
    return TeamInvitation.objects.select_related("entrant__competition", "invited_by")
