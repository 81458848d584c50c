"""A competition's venues. Hidden ones are for its organizers, until they are released."""

from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Field, File, Form, Query, Schema, UploadedFile

from competitions.contests import venues
from competitions.contests.models import Competition, Venue
from competitions.contests.pictures import venue_facts, venue_png
from competitions.contests.selectors import venue_document, venues_for
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, In, Page, Paging
from racecraft.api.lookups import competition_at, found, managed_at
from racecraft.pipeline.limits import UPLOADS

router = Area("Venues")

VENUE = f"{COMPETITION}/venues/{{int:id}}"

Index = Annotated[
    int, Field(ge=0, lt=2**15, description="From 0, among the hidden or the public ones.")
]


class ListedVenueOut(Schema):
    id: int = Field(validation_alias="pk")
    name: str = Field(description="A label, if you may not see it.")
    is_hidden: bool
    is_visible: bool = Field(True, description="You may see it.")


class VenueOut(Schema):
    name: str
    facts: dict[str, Any]
    document: dict[str, Any]


class PlaceIn(In):
    is_hidden: bool
    index: Index


class BuiltInIn(PlaceIn):
    name: str


def _venue(competition: Competition, id: int) -> Venue:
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


@router.post(f"{COMPETITION}/venues/built-in", response={201: ListedVenueOut})
def choose_built_in_venue(request: ApiRequest, slug: str, body: BuiltInIn) -> object:
    """Likewise, with one of the discipline's own venues."""
    competition = managed_at(request, slug)
    return venues.choose_built_in_venue(actor=request.auth, competition=competition, **dict(body))


@router.post(f"{COMPETITION}/venues/generated", response={201: ListedVenueOut}, throttle=UPLOADS)
def generate_venue(request: ApiRequest, slug: str, body: PlaceIn) -> object:
    """Likewise, with one that nobody has seen."""
    competition = managed_at(request, slug)
    return venues.generate_venue(actor=request.auth, competition=competition, **dict(body))


@router.delete(VENUE, response={204: None})
def remove_venue(request: ApiRequest, slug: str, id: int) -> None:
    """One that no stage plays. For its organizers."""
    venue = _venue(managed_at(request, slug), id)
    venues.remove_venue(
        actor=request.auth,
        competition=venue.competition,
        is_hidden=venue.is_hidden,
        index=venue.index,
        name=venue.name,
    )


@router.get(VENUE, response=VenueOut, **PUBLIC)
def get_venue(request: ApiRequest, slug: str, id: int) -> object:
    """Its measures and its whole document. A hidden one is for the organizers until released."""
    venue = _venue(competition_at(request, slug), id)
    loaded = venue_document(request.auth, venue)
    players = venues.players_of(venue, list(venue.competition.stages.all()))
    facts = venue_facts(request.auth, venue, players)
    return {"name": loaded.name, "facts": facts, "document": loaded.document}


@router.download(f"{VENUE}/picture", "image/png", **PUBLIC)
def get_venue_picture(request: ApiRequest, slug: str, id: int) -> object:
    """A PNG, for those who may see the venue."""
    png = venue_png(request.auth, _venue(competition_at(request, slug), id))
    return HttpResponse(png, content_type="image/png")
