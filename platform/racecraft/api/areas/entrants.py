"""The teams in a competition, by their public aliases."""

from ninja import Query, Schema

from competitions.contests import disqualification
from competitions.contests.selectors import entrants_of
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, ENTRANT, PUBLIC, Area, Page, Paging, ReasonIn
from racecraft.api.lookups import competition_at, entrant_in, managed_at

router = Area("Entrants")


class EntrantOut(Schema):
    id: int
    name: str
    is_baseline: bool
    is_disqualified: bool


@router.get(f"{COMPETITION}/entrants", response=Page[EntrantOut], **PUBLIC)
def list_entrants(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """In the order in which they joined."""
    return paging.of(entrants_of(competition_at(request, slug)))


@router.post(f"{ENTRANT}/disqualify", response=EntrantOut)
def disqualify(request: ApiRequest, slug: str, id: int, body: ReasonIn) -> object:
    """Take it out of the rankings. Publications stay as they are. For the organizers."""
    entrant = entrant_in(managed_at(request, slug), id)
    disqualification.disqualify(actor=request.auth, entrant=entrant, reason=body.reason)
    return entrant


@router.post(f"{ENTRANT}/reinstate", response=EntrantOut)
def reinstate(request: ApiRequest, slug: str, id: int, body: ReasonIn) -> object:
    """Undo a disqualification. For the organizers."""
    entrant = entrant_in(managed_at(request, slug), id)
    disqualification.reinstate(actor=request.auth, entrant=entrant, reason=body.reason)
    return entrant
