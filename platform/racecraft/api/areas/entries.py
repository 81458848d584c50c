"""Uploading a controller, and what became of each version."""

from datetime import datetime
from functools import partial

from ninja import Field, File, Form, Query, Schema, UploadedFile

from competitions.contests.permissions import can_manage
from competitions.contests.selectors import entrant_of
from competitions.entries import counting, services
from competitions.entries.comparison import comparable_versions, compare
from competitions.entries.models import Entry
from competitions.entries.practice import practice_matches
from competitions.entries.quotas import Quota, quota_for
from competitions.entries.selectors import all_entries, entries_of, entry_archive
from competitions.entries.windows import Window
from competitions.errors import Refused
from competitions.matches.models import Match
from competitions.matches.presence import live_workers
from competitions.matches.queue import Waiting, waiting_for_entry
from competitions.matches.selectors import describe
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, Id, In, Page, PagePath, Paging
from racecraft.api.kits import kit_for, starter_file
from racecraft.api.lookups import competition_at, entry_at, found
from racecraft.kit import Kit
from racecraft.pages.views.common import attachment
from racecraft.pipeline.limits import UPLOADS
from racecraft.pipeline.turnstile import arrival_of
from simulation.discipline import Json

router = Area("Entries")

ENTRY = "/entries/{int:id}"


class QuotaOut(Schema):
    """A limit that is not set is null, and so is what is left of it."""

    left: int | None = Field(description="How many uploads the team could make now.")
    per_day: int | None
    left_today: int | None
    resets_at: datetime = Field(description="The next midnight on the competition's clocks.")
    in_total: int | None
    left_in_total: int | None
    extra: int = Field(description="Tries granted to this team, each good beyond either limit.")


class WaitingOut(Schema):
    state: Match.State
    place: int | None = Field(description="1 is next. Null unless in line, and during a freeze.")
    workers: int = Field(description="Those alive that may play it.")
    note: str = Field(description="Why it waits, where that is more than the queue.")


class WindowOut(Schema):
    opens_at: datetime | None
    closes_at: datetime | None = Field(description="With your team's extension.")
    is_extended: bool
    is_open: bool = Field(description="An upload now could count in the ranked stages.")
    takes_uploads: bool
    refusal: str = Field(description="Why it takes no upload, if it takes none.")


class AllowanceOut(Schema):
    window: WindowOut
    quota: QuotaOut
    workers: int = Field(description="How many are alive.")


class ListedEntryOut(Schema):
    id: int
    status: Entry.Status = Field(description="`checking`, then `ready` or `rejected`.")
    detail: str = Field(description="Why it waits, why it was rejected, or its warnings.")
    competition: str = Field(validation_alias="entrant.competition.slug")
    entrant: str = Field(validation_alias="entrant.name")
    entrant_id: int
    version: int
    filename: str
    class_name: str = Field(description="The class that was chosen to drive, if any was.")
    class_choices: list[str] = Field(description="If it was rejected for want of that choice.")
    sha256: str = Field(description="Of the zip that its `code` call gives.")
    is_practice_only: bool = Field(description="It came after entries closed.")
    is_pinned: bool = Field(description="The ranked stages use it.")
    is_chosen: bool = Field(description="By its team, as the version that counts.")
    practice_score: float | None = Field(
        validation_alias="shown_practice_score", description="The mean of its venues' medians."
    )
    created_at: datetime
    page: PagePath


class EntryOut(ListedEntryOut):
    counts: bool = Field(description="It is its team's version that counts.")
    waiting: WaitingOut | None = Field(description="For its next match. Null if it has none.")
    quota: QuotaOut = Field(description="Its team's, now.")

    @staticmethod
    def resolve_counts(entry: Entry) -> bool:
        return counting.counting_version(entry.entrant.competition, entry.entrant) == entry

    @staticmethod
    def resolve_waiting(entry: Entry) -> Waiting | None:
        return waiting_for_entry(entry)

    @staticmethod
    def resolve_quota(entry: Entry) -> Quota:
        return Quota.of(entry.entrant.competition, entry.entrant)


class ClassIn(In):
    class_name: str = Field(description="One of the entry's `class_choices`.")


class PracticeRunOut(Schema):
    id: int = Field(validation_alias="pk")
    venue: str = Field(validation_alias="venue_name")
    repeat: int = Field(description="From 0, on each venue.")
    state: Match.State
    status: str = Field(validation_alias="seats.0.status", description="Empty until it ends.")
    detail: str = Field(validation_alias="seats.0.detail")
    score: float | None = Field(validation_alias="seats.0.score")
    score_unit: str = Field(validation_alias="task.score_unit")
    opponent: str = Field(description="The sample that it played, if any.")
    measures: Json = Field(validation_alias="seats.0.measures", description="The discipline's own.")
    digest: str
    page: PagePath


class LineOut(Schema):
    name: str
    own: float = Field(description="This version's mean score.")
    other: float
    difference: float = Field(validation_alias="difference.mean")
    margin: float | None = Field(
        validation_alias="difference.margin", description="Half the width of its 95% interval."
    )


class PairOut(Schema):
    own: PracticeRunOut
    other: PracticeRunOut
    difference: float


class ComparisonOut(Schema):
    overall: LineOut
    venues: list[LineOut]
    pairs: list[PairOut]


@router.post(f"{COMPETITION}/entries", response={201: EntryOut}, throttle=UPLOADS)
def upload_entry(
    request: ApiRequest, slug: str, file: File[UploadedFile], class_name: Form[str] = ""
) -> object:
    """Upload a Python file or an archive. In an open competition, a first upload joins it.

    Where it holds several classes that could drive, `class_name` says which does.
    With a header `Idempotency-Key` of your choice, it is safe to send again when no answer came:
    the same key and file give the same entry, and use no further try.
    """
    return services.upload_entry(
        actor=request.auth,
        competition=competition_at(request, slug),
        filename=file.name or "",
        data=file.read(),
        class_name=class_name,
        arrived_at=arrival_of(request),
        key=request.headers.get("Idempotency-Key", ""),
    )


@router.get(f"{COMPETITION}/entries", response=Page[ListedEntryOut])
def list_entries(
    request: ApiRequest, slug: str, paging: Query[Paging], entrant: Query[Id | None] = None
) -> object:
    """Your team's versions, newest first. The organizers get every team's."""
    competition = competition_at(request, slug)
    select = all_entries if can_manage(request.auth, competition) else entries_of
    entries = select(request.auth, competition).select_related("entrant__competition")
    return paging.of(entries.filter(entrant=entrant) if entrant else entries)


@router.get(ENTRY, response=EntryOut)
def get_entry(request: ApiRequest, id: int) -> object:
    """An entry and its verdict. Only its team and the competition's organizers can see it."""
    return entry_at(request, id)


@router.put(f"{ENTRY}/class", response=EntryOut, throttle=UPLOADS)
def choose_class(request: ApiRequest, id: int, body: ClassIn) -> object:
    """Say which of its `class_choices` drives. It is checked again, as if uploaded now."""
    services.choose_class(
        actor=request.auth,
        entry=entry_at(request, id),
        class_name=body.class_name,
        arrived_at=arrival_of(request),
    )
    return entry_at(request, id)


@router.put(f"{ENTRY}/choice", response=EntryOut)
def choose_version(request: ApiRequest, id: int) -> object:
    """Make it the version that counts, whatever is uploaded later. For its team."""
    counting.choose_version(actor=request.auth, entry=entry_at(request, id))
    return entry_at(request, id)


@router.delete(f"{ENTRY}/choice", response=EntryOut)
def clear_choice(request: ApiRequest, id: int) -> object:
    """Leave it to the competition's rule again, which of its team's versions counts."""
    counting.clear_choice(actor=request.auth, entrant=entry_at(request, id).entrant)
    return entry_at(request, id)


@router.get(f"{COMPETITION}/allowance", response=AllowanceOut)
def get_allowance(request: ApiRequest, slug: str) -> object:
    """When and how often your team may upload, and whether a worker is there to check it."""
    competition = competition_at(request, slug)
    return {
        "window": Window.of(competition, entrant_of(request.auth, competition)),
        "quota": quota_for(request.auth, competition),
        "workers": live_workers().count(),
    }


@router.get(f"{ENTRY}/practice", response=Page[PracticeRunOut])
def list_practice(request: ApiRequest, id: int, paging: Query[Paging]) -> object:
    """An entry's practice runs, venue by venue. All are listed from the moment it is ready."""
    matches = practice_matches(request.auth, entry_at(request, id))
    return paging.of(matches, partial(describe, request.auth))


@router.download(f"{ENTRY}/code")
def download_code(request: ApiRequest, id: int) -> object:
    """Its files as a zip, for its team and the organizers."""
    entry = entry_at(request, id)
    with entry_archive(request.auth, entry) as archive:
        return attachment(entry.download_name, archive.read())


@router.get(f"{ENTRY}/comparison/{{int:other}}", response=ComparisonOut)
def compare_entries(request: ApiRequest, id: int, other: int) -> object:
    """Against another of the team's ready entries, run for run on the same practice seeds."""
    entry = entry_at(request, id)
    others = comparable_versions(request.auth, entry).filter(pk=other)
    against = found(others.first(), f"other ready entry {other} of {entry.entrant}")
    if comparison := compare(request.auth, entry, against):
        return comparison
    raise Refused("These two have not played the same practice run yet.")


@router.get(f"{COMPETITION}/kit", response=Kit, **PUBLIC)
def get_kit(request: ApiRequest, slug: str) -> object:
    """The venues, rules, limits and seeds of the competition's practice runs."""
    return kit_for(request, competition_at(request, slug))


@router.download(f"{COMPETITION}/starter", **PUBLIC)
def download_starter(request: ApiRequest, slug: str, language: str = "python") -> object:
    """A zip with a working driver and the competition's kit."""
    file = starter_file(request, competition_at(request, slug), language, with_kit=True)
    return attachment(*found(file, f"starter in {language!r}"))
