"""Gives a competition a new owner."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked, locked_accounts
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_create_competition, require
from competitions.errors import Refused


@transaction.atomic
def hand_over(*, actor: User, competition: Competition, heir: User | None) -> None:
    """The former owner stays on as a co-organizer."""
    heir = heir and locked_accounts(heir)[0]
    competition = locked(competition)
    require(actor.is_active and competition.owner_id == actor.pk)
    if not heir or heir == actor or not can_create_competition(heir):
        raise Refused("Name another organizer. The People page can make someone one.", field="heir")
    competition.owner = heir
    competition.save(update_fields=["owner"])
    competition.co_organizers.remove(heir)
    competition.co_organizers.add(actor)
    audit.record(actor, competition, f"Handed the competition over to {heir.get_username()}")
