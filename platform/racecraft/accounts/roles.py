"""Who is an organizer. The role creates competitions, and gives no power in anyone else's."""

from django.db import transaction

from competitions.contests.locks import locked_accounts
from competitions.contests.permissions import can_create_competition, require
from competitions.errors import Refused
from racecraft.accounts.models import User
from racecraft.accounts.selectors import invitations_of


@transaction.atomic
def promote(*, actor: User, user: User) -> None:
    actor, user = locked_accounts(actor, user)
    require(can_create_competition(actor))
    entrant = User.objects.filter(pk=user.pk, is_organizer=False)
    if entrant.update(is_organizer=True, promoted_by=actor):
        user.events.create(text=f"{actor} made this account an organizer.")


def why_not_demote(actor: User, user: User) -> str:
    """It undoes a mistake, and never takes a competition from its owner."""
    if user.promoted_by_id != actor.pk:
        return "Only whoever made someone an organizer can undo it."
    if user.competitions.exists():
        return "They own a competition, so they stay an organizer."
    return ""


@transaction.atomic
def demote(*, actor: User, user: User) -> None:
    actor, user = locked_accounts(actor, user)
    require(can_create_competition(actor))
    if reason := why_not_demote(actor, user):
        raise Refused(reason)
    User.objects.filter(pk=user.pk).update(is_organizer=False, promoted_by=None)
    invitations_of(user).delete()
    user.events.create(text=f"{actor} took back the role of organizer.")
