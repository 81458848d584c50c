"""The site's accounts, for those who may create competitions."""

from datetime import datetime

from ninja import Field, Query, Schema

from racecraft.accounts import resets, roles, selectors, services
from racecraft.accounts.models import User
from racecraft.accounts.views.common import absolute_url
from racecraft.api.access import SignedRequest
from racecraft.api.calls import Area, In, LinkOut, Page, Paging
from racecraft.api.lookups import found

router = Area("People")

PERSON = "/people/{int:id}"


class UserOut(Schema):
    id: int
    username: str
    is_organizer: bool


class ListedUserOut(UserOut):
    email: str = Field(validation_alias="known_email", description="If you invited them.")


class SignupIn(In):
    is_open: bool


class SignupOut(Schema):
    is_open: bool = Field(description="Anybody may create an account, with no invitation.")


class InvitationIn(In):
    note: str = Field(min_length=1, max_length=60, description="Who it is for.")
    places: int = Field(1, ge=1, le=5000)


class InvitationOut(Schema):
    id: int
    note: str
    places_left: int
    expires_at: datetime


def _user(request: SignedRequest, id: int) -> User:
    return found(selectors.person_for(request.auth, id), f"account {id}")


@router.get("/people", response=Page[ListedUserOut])
def list_people(request: SignedRequest, paging: Query[Paging], search: str = "") -> object:
    """Organizers first. This and the calls below are for organizers."""
    return paging.of(selectors.people_for(request.auth, search))


@router.post(f"{PERSON}/promote", response=UserOut)
def promote(request: SignedRequest, id: int) -> object:
    """They may then create competitions. It gives no power in anybody else's."""
    roles.promote(actor=request.auth, user=_user(request, id))
    return _user(request, id)


@router.post(f"{PERSON}/demote", response=UserOut)
def demote(request: SignedRequest, id: int) -> object:
    """Undo a promotion of yours, while they own no competition."""
    roles.demote(actor=request.auth, user=_user(request, id))
    return _user(request, id)


@router.post(f"{PERSON}/reset-link", response={201: LinkOut})
def make_reset_link(request: SignedRequest, id: int) -> object:
    """A link that sets a new password, only for an account that your invitation created."""
    path = resets.hand_out_link(actor=request.auth, user=_user(request, id))
    return {"link": absolute_url(request, path)}


@router.put("/signup", response=SignupOut)
def switch_signup(request: SignedRequest, body: SignupIn) -> object:
    """Open sign-up to anybody, or keep it to those with an invitation."""
    services.set_signup_open(actor=request.auth, is_open=body.is_open)
    return {"is_open": selectors.is_signup_open()}


@router.get("/invitations", response=Page[InvitationOut])
def list_invitations(request: SignedRequest, paging: Query[Paging]) -> object:
    """Your links that can still create accounts."""
    return paging.of(selectors.invitations_of(request.auth))


@router.post("/invitations", response={201: LinkOut})
def invite_to_site(request: SignedRequest, body: InvitationIn) -> object:
    """A link that creates up to `places` accounts."""
    return {"link": absolute_url(request, services.invite(actor=request.auth, **dict(body)))}


@router.delete("/invitations/{int:id}", response={204: None})
def revoke_invitation(request: SignedRequest, id: int) -> None:
    """One of your links stops working."""
    own = selectors.invitations_of(request.auth).filter(pk=id)
    services.revoke_invitation(actor=request.auth, pk=found(own.first(), "such link of yours").pk)
