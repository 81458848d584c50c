"""Standings as files, a competition's archive, and the report of similar code."""

from ninja import Field, Query, Schema

from competitions.entries.similarity import Place, similarity_report
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, Area, Page, Paging
from racecraft.api.lookups import managed_at

router = Area("Exports and reports")


class ComparedOut(Schema):
    id: int
    entrant: str = Field(validation_alias="entrant.name")
    version: int


class SideOut(Schema):
    entries: list[ComparedOut] = Field(description="More than one if they are identical.")
    percent: int = Field(description="Of its own code, which the other side has too.")
    places: list[Place]


class SimilarityOut(Page[tuple[SideOut, SideOut]]):
    compared: int
    identical: list[list[ComparedOut]]
    cut_short: list[ComparedOut] = Field(description="These have more source than is read.")


@router.get(f"{COMPETITION}/similarity", response=SimilarityOut)
def get_similarity(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Entries with the same code, and as `items` the pairs that are close. For the organizers."""
    report = similarity_report(request.auth, managed_at(request, slug))
    return vars(report) | paging.of(report.similar)
