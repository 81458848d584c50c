"""The links that let people into a competition or a team: making them, and using them."""

from typing import Any

from django.urls import reverse
from ninja import Field, Schema

from competitions.teams import invitations, selectors, services
from racecraft.accounts.views.common import absolute_url
from racecraft.api.access import ApiRequest
from racecraft.api.areas.competitions import ListedOut
from racecraft.api.areas.entrants import TeamOut
from racecraft.api.areas.roster import person_at
from racecraft.api.calls import COMPETITION, Area, CountOut, Id, In, LinkOut, example
from racecraft.api.lookups import competition_at, found, managed_at

router = Area("Invitations")

INVITATIONS = f"{COMPETITION}/invitations"
UNUSABLE = "such link. It may have been used or withdrawn"


class WhomIn(In):
    model_config = example(again=False)

    person: Id | None = Field(None, description="Left out, all who have had no invitation.")
    again: bool = Field(False, description="All who have not accepted, instead.")


UNINVITED = WhomIn()


class IssuedOut(LinkOut):
    id: int
    external_id: str
    name: str
    email: str


class IssuedLinksOut(Schema):
    links: list[IssuedOut]


def _whom(request: ApiRequest, slug: str, person: int | None) -> dict[str, Any]:
    return {
        "actor": request.auth,
        "competition": managed_at(request, slug),
        "person": person and person_at(request, slug, person),
    }


@router.post(f"{INVITATIONS}/links", response={201: IssuedLinksOut})
def hand_out_links(request: ApiRequest, slug: str, body: WhomIn = UNINVITED) -> object:
    """A personal link for people on the roster, for the organizers to pass on."""
    issued = invitations.hand_out_links(**_whom(request, slug, body.person), again=body.again)
    links = [vars(each.person) | {"link": absolute_url(request, each.path)} for each in issued]
    return {"links": links}


@router.post(f"{INVITATIONS}/mail", response={202: CountOut})
def mail_links(request: ApiRequest, slug: str, body: WhomIn = UNINVITED) -> object:
    """Likewise, by mail to those who have an address. The site needs a mail server."""
    return {"count": invitations.mail_links(**_whom(request, slug, body.person), again=body.again)}


@router.delete(INVITATIONS, response={204: None})
def revoke_links(request: ApiRequest, slug: str, person: Id | None = None) -> None:
    """One person's unused links, or everybody's. For the organizers."""
    invitations.revoke_links(**_whom(request, slug, person))


@router.post(f"{COMPETITION}/join-link", response={201: LinkOut})
def make_join_link(request: ApiRequest, slug: str) -> object:
    """It lets in whoever has it, and any earlier one stops working. For the organizers."""
    secret = invitations.make_join_link(actor=request.auth, competition=managed_at(request, slug))
    return {"link": absolute_url(request, reverse("join_link", args=[secret]))}


@router.delete(f"{COMPETITION}/join-link", response={204: None})
def revoke_join_link(request: ApiRequest, slug: str) -> None:
    """Those who have used it stay. For the organizers."""
    invitations.revoke_join_link(actor=request.auth, competition=managed_at(request, slug))


@router.post(f"{COMPETITION}/team/link", response={201: LinkOut})
def make_team_link(request: ApiRequest, slug: str) -> object:
    """It admits one person to your team."""
    secret = services.make_team_link(actor=request.auth, competition=competition_at(request, slug))
    return {"link": absolute_url(request, reverse("team_link", args=[secret]))}


@router.post("/join/person/{slug:secret}", response=ListedOut)
def accept_personal_link(request: ApiRequest, secret: str) -> object:
    """Tie your account to your row of a roster. `secret` is the last part of the link."""
    found(invitations.personal_link(secret), UNUSABLE)
    return invitations.accept_personal_link(actor=request.auth, secret=secret)


@router.post("/join/team/{slug:secret}", response=TeamOut)
def accept_team_link(request: ApiRequest, secret: str) -> object:
    """Join the team that made the link, and leave any that you are in."""
    invitation = found(selectors.team_invitation_at(request.auth, secret), UNUSABLE)
    return services.accept_team_invitation(actor=request.auth, invitation=invitation)


@router.post("/join/{slug:secret}", response=ListedOut)
def accept_join_link(request: ApiRequest, secret: str) -> object:
    """Be let into the competition that the link is for."""
    found(invitations.join_link(secret), UNUSABLE)
    return invitations.accept_join_link(actor=request.auth, secret=secret)
