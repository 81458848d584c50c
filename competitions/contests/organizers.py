"""Who helps to run a competition. Only its owner chooses them, but each may leave."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import entrant_of
from competitions.errors import Refused


def is_owner(user: User, competition: Competition) -> bool:
    return can_manage(user, competition) and competition.owner_id == user.pk


@transaction.atomic
def add_co_organizer(*, actor: User, competition: Competition, user: User | None) -> None:
    """`user` is whoever was found under the name that was given."""
    require(is_owner(actor, competition))
    if not user or not user.is_active:
        raise Refused("There is no account with that username.", field="name")
    competition = locked(competition)
    if user.pk == competition.owner_id:
        raise Refused("You already own this competition.", field="name")
    if competition.co_organizers.contains(user):
        return
    if team := entrant_of(user, competition):
        raise Refused(
            f"{user} competes here, in the team {team}. An organizer sees every entry and the "
            f"hidden {competition.venues_noun}, so they must leave the team first.",
            field="name",
        )
    competition.co_organizers.add(user)
    audit.record(actor, competition, f"Added {user} as a co-organizer")


@transaction.atomic
def remove_co_organizer(*, actor: User, competition: Competition, user: User | None) -> None:
    require(is_owner(actor, competition) or (user == actor and can_manage(actor, competition)))
    competition = locked(competition)
    if user and user.pk == competition.owner_id:
        raise Refused("The owner of a competition cannot be removed.", field="name")
    if user and competition.co_organizers.contains(user):
        competition.co_organizers.remove(user)
        audit.record(actor, competition, f"Removed {user} as a co-organizer")
