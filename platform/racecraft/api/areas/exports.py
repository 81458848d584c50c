"""Standings and grades as files, a competition's archive, and the report of similar code."""

from typing import Literal

from ninja import Field, Query, Schema

from competitions.entries.similarity import Place, similarity_report
from competitions.standings.exports.archiving import archive_for
from competitions.standings.exports.formats import file_of
from competitions.standings.exports.grades import grades_file
from competitions.standings.exports.selectors import current_sheets
from competitions.standings.exports.sheets import sheets_of
from racecraft.api.access import ApiRequest
from racecraft.api.areas.standings import PUBLICATION, StageKey, publication_at
from racecraft.api.calls import COMPETITION, PUBLIC, Area, Page, Paging
from racecraft.api.lookups import competition_at, found, managed_at
from racecraft.pages.views.common import attachment
from racecraft.pages.views.exports import archive_response

router = Area("Exports and reports")


Format = Literal["csv", "xlsx", "tex"]


class ComparedOut(Schema):
    id: int
    entrant: str = Field(validation_alias="entrant.name")
    version: int


class SideOut(Schema):
    entries: list[ComparedOut] = Field(description="More than one if they are identical.")
    percent: int = Field(description="Of its own code, which the other side has too.")
    places: list[Place]


class SimilarityOut(Page[tuple[SideOut, SideOut]]):
    is_pending: bool = Field(description="A comparison is under way. Ask again for its result.")
    compared: int
    left_off: int = Field(description="Further pairs, less close than those listed.")
    identical: list[list[ComparedOut]]
    cut_short: list[ComparedOut] = Field(description="These have more source than is read.")


@router.download(f"{PUBLICATION}/export", **PUBLIC)
def export_publication(
    request: ApiRequest, slug: str, number: int, format: Format = "csv", stage: StageKey = ""
) -> object:
    """A workbook holds every table. The other formats hold the one that `stage` names.
    A learning stage's curves are the table `KEY-curves`."""
    sheets = sheets_of(publication_at(request, slug, number).board)
    file = file_of(sheets, f"{slug}-publication-{number}", format, stage)
    return attachment(*found(file, f"table for stage {stage!r}"))


@router.download(f"{COMPETITION}/standings/export")
def export_standings(
    request: ApiRequest, slug: str, format: Format = "csv", stage: StageKey = ""
) -> object:
    """Likewise the current ones, with usernames. For the organizers."""
    sheets = found(current_sheets(request.auth, managed_at(request, slug)), "finished stage yet")
    file = file_of(sheets, f"{slug}-current", format, stage)
    return attachment(*found(file, f"table for stage {stage!r}"))


@router.download(f"{COMPETITION}/grades")
def export_grades(request: ApiRequest, slug: str, format: Literal["csv", "xlsx"] = "csv") -> object:
    """A row for each person by your own IDs, those who never uploaded too. For the organizers."""
    file = grades_file(request.auth, managed_at(request, slug), format)
    return attachment(*found(file, f"file of grades as {format}"))


@router.download(f"{COMPETITION}/archive", **PUBLIC)
def download_archive(request: ApiRequest, slug: str) -> object:
    """For `racecraft verify`. It is public once the venues are released and all is published."""
    competition = competition_at(request, slug)
    return archive_response(competition, archive_for(request.auth, competition))


@router.get(f"{COMPETITION}/similarity", response=SimilarityOut)
def get_similarity(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Entries with the same code, and as `items` the pairs that are close. For the organizers."""
    report = similarity_report(request.auth, managed_at(request, slug))
    return vars(report) | paging.of(report.similar)
