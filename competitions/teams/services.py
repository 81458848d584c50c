"""What entrants do with their teams."""

from django.contrib.auth import get_user_model
from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked, locked_accounts
from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import (
    User,
    can_manage,
    can_see_competition,
    is_member,
    require,
)
from competitions.errors import Refused
from competitions.hashing import hashed, new_secret
from competitions.teams import placing
from competitions.teams.models import Participant, TeamInvitation
from competitions.teams.selectors import why_locked, why_members_are_fixed, why_not_leave
from simulation.names import one_line

MAX_OPEN_INVITATIONS = 20
GONE = "That invitation has been used or withdrawn."


@transaction.atomic
def create_team(*, actor: User, competition: Competition, name: str = "") -> Entrant:
    """Without a name, it gets the one that a first upload would give it."""
    person = _acting(actor, competition)
    _refuse(why_locked(person.competition))
    if person.entrant:
        raise Refused(f"You are already in {person.entrant}.")
    placing.refuse_fresh_quota(person, None)
    return placing.own_team(person, name)


@transaction.atomic
def rename_team(*, actor: User, entrant: Entrant, name: str) -> None:
    """For its members until teams lock, and for organizers at any time."""
    competition = locked(entrant.competition)
    manages = can_manage(actor, competition)
    require(not entrant.is_baseline and (manages or is_member(actor, entrant)))
    if not manages:
        _refuse(why_locked(competition))
    before = entrant.name
    if name != before:
        placing.rename(entrant, placing.aliases_in(competition, but=entrant).claim(name))
        if manages:
            audit.record(actor, competition, f"Renamed the team {before} to {entrant}")


@transaction.atomic
def invite_to_team(*, actor: User, competition: Competition, username: str) -> TeamInvitation:
    entrant = _team_with_room(actor, competition)
    accounts = get_user_model().objects.filter(is_active=True)
    guest = accounts.filter(username__iexact=one_line(username)).first()
    # One message for both, which does not tell whether an outsider has an account.
    if not guest or not can_see_competition(guest, entrant.competition):
        raise Refused("Nobody with that username can take part here.", field="username")
    if is_member(guest, entrant):
        raise Refused(f"{guest} is already in your team.", field="username")
    return entrant.invitations.get_or_create(user=guest, defaults={"invited_by": actor})[0]


@transaction.atomic
def make_team_link(*, actor: User, competition: Competition) -> str:
    """Gives the secret of a link that admits one person."""
    secret = new_secret()
    entrant = _team_with_room(actor, competition)
    entrant.invitations.create(invited_by=actor, secret_hash=hashed(secret))
    return secret


def revoke_team_invitation(*, actor: User, invitation: TeamInvitation) -> None:
    require(is_member(actor, invitation.entrant))
    invitation.delete()


def decline_team_invitation(*, actor: User, invitation: TeamInvitation) -> None:
    require(invitation.user == actor)
    invitation.delete()


@transaction.atomic
def accept_team_invitation(*, actor: User, invitation: TeamInvitation) -> Entrant:
    """The actor leaves any team that they are in."""
    require(invitation.user in (None, actor))
    person = _acting(actor, invitation.entrant.competition)
    competition = person.competition
    entrant = competition.entrants.filter(invitations=invitation).first()
    if not entrant:
        raise Refused(GONE)
    if person.entrant == entrant:
        raise Refused(f"You are already in {entrant}.")
    _refuse(why_members_are_fixed(entrant))
    placing.refuse_if_full(entrant, competition)
    if person.entrant:
        _leave(person, person.entrant)
    placing.refuse_fresh_quota(person, entrant)
    placing.place(person, entrant)
    entrant.invitations.filter(pk=invitation.pk).delete()
    return entrant


@transaction.atomic
def leave_team(*, actor: User, competition: Competition) -> None:
    person = _acting(actor, competition)
    if person.entrant:
        _leave(person, person.entrant)


def forget(user: User) -> None:
    """Call as an account is deleted. The organizers keep only their ID for it, for its grade."""
    user.participations.filter(external_id="").delete()
    user.participations.update(name="", email="", invited_at=None, delivery=None)


def _leave(person: Participant, entrant: Entrant) -> None:
    _refuse(why_not_leave(entrant))
    if entrant.entries.exists():
        person.former_entrant = entrant
    placing.place(person, None)


def _acting(actor: User, competition: Competition) -> Participant:
    """Takes the account's lock and the competition's."""
    require(actor.is_active)
    locked_accounts(actor)
    competition = locked(competition)
    require(can_see_competition(actor, competition))
    return placing.participant_for(actor, competition)


def _team_with_room(actor: User, competition: Competition) -> Entrant:
    entrant = _acting(actor, competition).entrant
    if not entrant:
        raise Refused("Create a team first.")
    _refuse(why_members_are_fixed(entrant))
    placing.refuse_if_full(entrant, entrant.competition)
    if entrant.invitations.count() >= MAX_OPEN_INVITATIONS:
        raise Refused(f"Your team has {MAX_OPEN_INVITATIONS} open invitations. Withdraw one first.")
    return entrant


def _refuse(reason: str) -> None:
    if reason:
        raise Refused(reason)
