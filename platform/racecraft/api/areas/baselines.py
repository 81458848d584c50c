"""The controllers that organizers enter to be measured against."""

from ninja import File, Form, Query, UploadedFile

from competitions.contests import baselines
from racecraft.api.access import ApiRequest
from racecraft.api.areas.entries import EntryOut, ListedEntryOut
from racecraft.api.calls import COMPETITION, Area, Page, Paging
from racecraft.api.lookups import entrant_in, managed_at
from racecraft.pipeline.limits import UPLOADS

router = Area("Baselines")

BASELINES = f"{COMPETITION}/baselines"


@router.get(BASELINES, response=Page[ListedEntryOut])
def list_baselines(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """The samples, and the organizers' own. All calls here are for its organizers."""
    entries = baselines.baseline_entries(managed_at(request, slug))
    return paging.of(entries.select_related("entrant__competition"))


@router.post(BASELINES, response={201: EntryOut}, throttle=UPLOADS)
def upload_baseline(
    request: ApiRequest,
    slug: str,
    name: Form[str],
    file: File[UploadedFile],
    class_name: Form[str] = "",
) -> object:
    """It is checked, practises and enters the first ranked stage, as a team's upload does."""
    return baselines.upload_baseline(
        actor=request.auth,
        competition=managed_at(request, slug),
        name=name,
        filename=file.name or "",
        data=file.read(),
        class_name=class_name,
    )


@router.delete(f"{BASELINES}/{{int:entrant_id}}", response={204: None})
def remove_baseline(request: ApiRequest, slug: str, entrant_id: int) -> None:
    """Until it has raced others, or a ranked stage has started."""
    competition = managed_at(request, slug)
    name = entrant_in(request, competition, entrant_id).name
    baselines.remove_baseline(actor=request.auth, competition=competition, name=name)
