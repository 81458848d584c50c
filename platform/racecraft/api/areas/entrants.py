"""The teams in a competition, and what its organizers rule on each."""

from datetime import datetime
from typing import Any

from ninja import Field, Query, Schema
from pydantic import AwareDatetime

from competitions.contests import disqualification
from competitions.contests.models import Entrant
from competitions.contests.permissions import can_manage, is_member, require, visible_entrants
from competitions.entries import allowances
from competitions.teams import services
from competitions.teams.selectors import members_of
from racecraft.api.access import ApiRequest
from racecraft.api.calls import (
    COMPETITION,
    ENTRANT,
    PUBLIC,
    Area,
    In,
    OptionalReasonIn,
    Page,
    Paging,
    ReasonIn,
)
from racecraft.api.lookups import competition_at, entrant_in, managed_at

router = Area("Entrants")


class EntrantOut(Schema):
    id: int
    name: str = Field(description="Its public alias.")
    is_baseline: bool
    is_disqualified: bool


class AllowedOut(EntrantOut):
    extended_until: datetime | None
    extra_tries: int


class TeamOut(AllowedOut):
    """For its members and the organizers."""

    members: list[str] = Field(description="Their usernames.")
    disqualification: str = Field(description="The organizer's reason.")

    @staticmethod
    def resolve_members(entrant: Entrant, context: dict[str, Any]) -> list[str]:
        return members_of(context["request"].auth, entrant)


class NameIn(In):
    name: str


class AllowanceIn(OptionalReasonIn):
    extended_until: AwareDatetime | None = Field(description="Its own deadline. Null for none.")
    extra_tries: int = Field(description="All that it is granted, used or not.")


@router.get(f"{COMPETITION}/entrants", response=Page[EntrantOut], **PUBLIC)
def list_entrants(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """In the order in which they joined."""
    return paging.of(visible_entrants(request.auth, competition_at(request, slug)))


@router.get(ENTRANT, response=TeamOut)
def get_entrant(request: ApiRequest, slug: str, id: int) -> object:
    """With its members and allowances. For them and the organizers."""
    entrant = entrant_in(request, competition_at(request, slug), id)
    require(is_member(request.auth, entrant) or can_manage(request.auth, entrant.competition))
    return entrant


@router.patch(ENTRANT, response=TeamOut)
def rename_team(request: ApiRequest, slug: str, id: int, body: NameIn) -> object:
    """For its members until entries close, and for the organizers at any time."""
    entrant = entrant_in(request, competition_at(request, slug), id)
    services.rename_team(actor=request.auth, entrant=entrant, name=body.name)
    return entrant


@router.get(f"{COMPETITION}/allowances", response=Page[AllowedOut])
def list_allowances(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """The teams with an extension or extra tries. For the organizers."""
    return paging.of(allowances.teams_with_allowances(request.auth, managed_at(request, slug)))


@router.put(f"{ENTRANT}/allowance", response=AllowedOut)
def grant_allowance(request: ApiRequest, slug: str, id: int, body: AllowanceIn) -> object:
    """Set one team's extension and extra tries. For the organizers."""
    entrant = entrant_in(request, managed_at(request, slug), id)
    allowances.grant(actor=request.auth, entrant=entrant, **dict(body))
    return entrant


@router.post(f"{ENTRANT}/disqualify", response=EntrantOut)
def disqualify(request: ApiRequest, slug: str, id: int, body: ReasonIn) -> object:
    """Take it out of the rankings. Publications stay as they are. For the organizers."""
    entrant = entrant_in(request, managed_at(request, slug), id)
    disqualification.disqualify(actor=request.auth, entrant=entrant, reason=body.reason)
    return entrant


@router.post(f"{ENTRANT}/reinstate", response=EntrantOut)
def reinstate(request: ApiRequest, slug: str, id: int, body: ReasonIn) -> object:
    """Undo a disqualification. For the organizers."""
    entrant = entrant_in(request, managed_at(request, slug), id)
    disqualification.reinstate(actor=request.auth, entrant=entrant, reason=body.reason)
    return entrant
