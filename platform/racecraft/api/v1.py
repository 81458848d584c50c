"""The calls under /api/v1/. Their docstrings are published in openapi.json."""

from typing import Any

from ninja import File, NinjaAPI, Query, Status, UploadedFile
from ninja.errors import HttpError

from competitions.contests.models import Competition
from competitions.contests.selectors import competition_for, competitions
from competitions.entries.models import Entry
from competitions.entries.practice import practice_matches
from competitions.entries.selectors import entry_for
from competitions.entries.services import upload_entry
from competitions.matches.selectors import describe
from competitions.standings.selectors import standings_for
from competitions.standings.tables import Standings
from racecraft.api.access import ApiRequest, RateLimit, TokenAuth, no_token
from racecraft.api.errors import answer_errors
from racecraft.api.kits import kit_for
from racecraft.api.schemas import (
    AccountOut,
    CompetitionsOut,
    EntryOut,
    Paging,
    PracticeOut,
    Problem,
    StandingsOut,
)
from racecraft.kit import Kit

READS = RateLimit("reads", calls=1000, seconds=10)
# Refused files count too, since unpacking them is work.
UPLOADS = RateLimit("uploads", calls=120, seconds=60)

api = NinjaAPI(
    title="Racecraft",
    version="1",
    description="Upload controllers, follow their checks and read standings.",
    urls_namespace="api",
    auth=TokenAuth(),
    throttle=READS,
    docs_url=None,
)
answer_errors(api)

PUBLIC: dict[str, Any] = {"auth": [TokenAuth(), no_token], "openapi_extra": {"security": [{}]}}


def _problems(*statuses: int) -> dict[int, Any]:
    return dict.fromkeys((401, 404, 429, *statuses), Problem)


def _competition(request: ApiRequest, slug: str) -> Competition:
    if competition := competition_for(request.auth, slug):
        return competition
    raise HttpError(404, f"There is no competition {slug!r}.")


def _entry(request: ApiRequest, id: int) -> Entry:
    if entry := entry_for(request.auth, id):
        return entry
    raise HttpError(404, f"There is no entry {id} that you may see.")


@api.get("/me", response={200: AccountOut, **_problems()}, operation_id="get_account")
def get_account(request: ApiRequest) -> object:
    """The account that the token acts as."""
    return request.auth


@api.get(
    "/competitions",
    response={200: CompetitionsOut, **_problems(422)},
    operation_id="list_competitions",
    **PUBLIC,
)
def list_competitions(request: ApiRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The site's competitions, newest first."""
    listed = competitions(request.auth)
    return {"items": listed[paging.window], "count": listed.count()}


@api.get(
    "/competitions/{slug}/kit", response={200: Kit, **_problems()}, operation_id="get_kit", **PUBLIC
)
def get_kit(request: ApiRequest, slug: str) -> Kit:
    """The venues, rules and seeds of the competition's practice runs."""
    return kit_for(request, _competition(request, slug))


@api.post(
    "/competitions/{slug}/entries",
    response={201: EntryOut, **_problems(409, 413, 422)},
    throttle=UPLOADS,
    operation_id="upload_entry",
)
def create_entry(request: ApiRequest, slug: str, file: File[UploadedFile]) -> Status[Entry]:
    """Upload a Python file or a zip. In an open competition, a first upload joins it."""
    entry = upload_entry(
        actor=request.auth,
        competition=_competition(request, slug),
        filename=file.name or "",
        data=file.read(),
    )
    return Status(201, entry)


@api.get("/entries/{int:id}", response={200: EntryOut, **_problems()}, operation_id="get_entry")
def get_entry(request: ApiRequest, id: int) -> Entry:
    """An entry and its verdict. Only its team and the competition's organizers can see it."""
    return _entry(request, id)


@api.get(
    "/entries/{int:id}/practice",
    response={200: PracticeOut, **_problems(422)},
    operation_id="list_practice",
)
def list_practice(request: ApiRequest, id: int, paging: Query[Paging]) -> dict[str, Any]:
    """An entry's practice runs, venue by venue. All are listed from the moment it is ready."""
    matches = practice_matches(request.auth, _entry(request, id))
    return {"items": describe(request.auth, matches[paging.window]), "count": matches.count()}


@api.get(
    "/competitions/{slug}/standings",
    response={200: StandingsOut, **_problems()},
    operation_id="get_standings",
    **PUBLIC,
)
def get_standings(request: ApiRequest, slug: str) -> Standings:
    """The latest published standings, with no token. Its organizers get the current ones."""
    competition = _competition(request, slug)
    if standings := standings_for(request.auth, competition):
        return standings
    raise HttpError(404, f"{competition} has not published standings yet.")
