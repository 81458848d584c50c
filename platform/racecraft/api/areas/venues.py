"""A competition's venues. Hidden ones are for its organizers, until they are released."""

from typing import Any

from ninja import Field, File, Form, Query, Schema, UploadedFile

from competitions.contests import venues
from competitions.contests.models import Venue
from competitions.contests.selectors import venue_document, venues_for
from racecraft.api.access import UPLOADS, ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, Page, Paging
from racecraft.api.lookups import competition_at, found, managed_at
from simulation.registry import get_discipline

router = Area("Venues")

VENUE = f"{COMPETITION}/venues/{{int:id}}"


class ListedVenueOut(Schema):
    id: int = Field(validation_alias="pk")
    name: str = Field(description="A label, if you may not see it.")
    is_hidden: bool
    is_visible: bool = Field(True, description="You may see it.")


class VenueOut(Schema):
    name: str
    facts: dict[str, Any]
    document: dict[str, Any]


class PlaceIn(Schema):
    is_hidden: bool
    index: int = Field(ge=0, lt=2**15, description="From 0, among the hidden or the public ones.")


def _venue(request: ApiRequest, slug: str, id: int) -> Venue:
    competition = competition_at(request, slug)
    return found(competition.venues.filter(pk=id).first(), f"venue {id} in {competition}")


@router.get(f"{COMPETITION}/venues", response=Page[ListedVenueOut], **PUBLIC)
def list_venues(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """The practice venues, then the hidden ones."""
    return paging.of(venues_for(request.auth, competition_at(request, slug)))


@router.post(f"{COMPETITION}/venues", response={201: ListedVenueOut}, throttle=UPLOADS)
def upload_venue(
    request: ApiRequest, slug: str, place: Form[PlaceIn], file: File[UploadedFile]
) -> object:
    """Replace the venue at `index`, or add one if that is the next index. For its organizers."""
    return venues.upload_venue(
        actor=request.auth,
        competition=managed_at(request, slug),
        filename=file.name or "",
        data=file.read(),
        **dict(place),
    )


@router.get(VENUE, response=VenueOut, **PUBLIC)
def get_venue(request: ApiRequest, slug: str, id: int) -> object:
    """Its measures and its whole document. A hidden one is for the organizers until released."""
    venue = _venue(request, slug, id)
    loaded = venue_document(request.auth, venue)
    facts = get_discipline(venue.competition.discipline).venue_facts(loaded)
    return {"name": loaded.name, "facts": facts, "document": loaded.document}
