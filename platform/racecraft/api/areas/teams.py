"""What entrants do with their own teams."""

from datetime import datetime

from ninja import Field, Query, Schema

from competitions.contests.selectors import entrant_of
from competitions.teams import selectors, services
from competitions.teams.models import TeamInvitation
from racecraft.api.access import ApiRequest
from racecraft.api.areas.entrants import TeamOut
from racecraft.api.calls import COMPETITION, Area, In, Page, Paging
from racecraft.api.lookups import competition_at, found

router = Area("Your team")

TEAM = f"{COMPETITION}/team"
INVITATION = f"{TEAM}/invitations/{{int:id}}"


class NewTeamIn(In):
    name: str = Field("", description="Its public alias. Left out, one is made.")


class GuestIn(In):
    username: str


class TeamInvitationOut(Schema):
    id: int
    team: str = Field(validation_alias="entrant.name")
    invited_by: str = Field(validation_alias="invited_by.username")
    username: str | None = Field(
        None, validation_alias="user.username", description="Null for a link."
    )
    created_at: datetime


def _invitation(request: ApiRequest, slug: str, id: int) -> TeamInvitation:
    invitation = selectors.team_invitation(request.auth, competition_at(request, slug), id)
    return found(invitation, f"invitation {id} to you or from your team")


@router.get(TEAM, response=TeamOut)
def get_own_team(request: ApiRequest, slug: str) -> object:
    """With its members and allowances."""
    team = entrant_of(request.auth, competition_at(request, slug))
    return found(team, f"team of yours in {slug!r}")


@router.post(TEAM, response={201: TeamOut})
def create_team(request: ApiRequest, slug: str, body: NewTeamIn) -> object:
    """With you as its first member. A first upload makes one too."""
    competition = competition_at(request, slug)
    return services.create_team(actor=request.auth, competition=competition, name=body.name)


@router.post(f"{TEAM}/leave", response={204: None})
def leave_team(request: ApiRequest, slug: str) -> None:
    """Its entries stay with it."""
    services.leave_team(actor=request.auth, competition=competition_at(request, slug))


@router.get(f"{TEAM}/invitations", response=Page[TeamInvitationOut])
def list_team_invitations(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """The open ones, to you and from your team."""
    competition = competition_at(request, slug)
    invitations = selectors.invitations_to(request.auth, competition)
    if team := entrant_of(request.auth, competition):
        invitations |= selectors.invitations_from(request.auth, team)
    return paging.of(invitations.select_related("user"))


@router.post(f"{TEAM}/invitations", response={201: TeamInvitationOut})
def invite_to_team(request: ApiRequest, slug: str, body: GuestIn) -> object:
    """Offer an account a place in your team."""
    competition = competition_at(request, slug)
    return services.invite_to_team(actor=request.auth, competition=competition, **dict(body))


@router.post(f"{INVITATION}/accept", response=TeamOut)
def accept_team_invitation(request: ApiRequest, slug: str, id: int) -> object:
    """You leave any team that you are in."""
    invitation = _invitation(request, slug, id)
    return services.accept_team_invitation(actor=request.auth, invitation=invitation)


@router.post(f"{INVITATION}/decline", response={204: None})
def decline_team_invitation(request: ApiRequest, slug: str, id: int) -> None:
    """One to you."""
    services.decline_team_invitation(actor=request.auth, invitation=_invitation(request, slug, id))


@router.delete(INVITATION, response={204: None})
def revoke_team_invitation(request: ApiRequest, slug: str, id: int) -> None:
    """One from your team."""
    services.revoke_team_invitation(actor=request.auth, invitation=_invitation(request, slug, id))
