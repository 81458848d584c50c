"""Matches with their results, as far as the caller may see them."""

from datetime import datetime
from functools import partial
from typing import Annotated, Any

from ninja import Field, Query, Schema

from competitions.matches.models import Match
from competitions.matches.selectors import (
    describe,
    describe_one,
    match_for,
    open_replay,
    visible_matches,
)
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, Id, Page, PagePath, Paging, Plain
from racecraft.api.lookups import competition_at, found, stage_in
from racecraft.pages.sharing import embedding, offline_download
from racecraft.pages.views.common import attachment

router = Area("Matches")


class ListedSeatOut(Plain):
    index: int = Field(description="From 0, in starting order.")
    entrant: str
    entrant_id: int
    entry_id: int
    version: int
    status: str = Field(description="Empty until the match has finished.")
    verdict: str
    score: float | None = Field(description="Null too while its venue is hidden from you.")
    position: int | None
    finished: bool | None


class SeatOut(ListedSeatOut):
    failed_at_tick: int | None = Field(description="When it retired, if it has a verdict.")
    measures: dict[str, Any]
    detail: str = Field(description="This and the rest are for its team and the organizers.")
    output: str
    cpu_seconds: float | None
    typical_tick_seconds: float | None
    worst_tick_seconds: float | None


class _Match(Schema):
    id: int = Field(validation_alias="pk")
    stage: str | None = Field(None, validation_alias="stage.key")
    kind: Match.Kind
    state: Match.State
    note: str = Field(description="Why it waits, failed or no longer counts.")
    venue: str = Field(validation_alias="venue_name")
    venue_id: int
    repeat: int
    opponent: str = Field(description="The sample that its one entry played, if any.")
    goals: tuple[int, int] | None = Field(description="Of each side, as a table counts them.")
    has_replay: bool = Field(description="It has finished, and you may watch it.")
    replay_has_expired: bool = Field(description="Its result stays, but `has_replay` is false.")
    replay_expires_at: datetime | None = Field(
        description="Of a practice run or check: when it will, unless it is opened or in use."
    )
    digest: str
    created_at: datetime
    finished_at: datetime | None
    page: PagePath


class ListedMatchOut(_Match):
    seats: list[ListedSeatOut]


class MatchOut(_Match):
    competition: str = Field(validation_alias="competition.slug")
    rules: dict[str, Any]
    ticks: int | None
    sim_seconds: float | None
    engine_version: int | None
    versions: dict[str, str] = Field(description="Of the software that played it.")
    worker: str = Field(description="For the organizers.")
    seats: list[SeatOut]


class MatchFilter(Paging):
    stage: str | None = Field(None, description="A stage's key.")
    edition: int | None = Field(None, ge=1, lt=2**31, description="Of that stage, as published.")
    entrant: Id | None = None
    against: Id | None = Field(None, description="A second entrant in the same match.")
    entry: Id | None = None
    venue: Id | None = None
    kind: Match.Kind | None = None
    state: Match.State | None = None


Slug = Annotated[str, Field(description="Outsiders must name an unlisted competition's slug.")]


def _match(request: ApiRequest, id: int, slug: str) -> Match:
    return found(match_for(request.auth, id, slug), f"match {id} that you may see")


@router.get(f"{COMPETITION}/matches", response=Page[ListedMatchOut], **PUBLIC)
def list_matches(request: ApiRequest, slug: str, wanted: Query[MatchFilter]) -> object:
    """Oldest first. The filters combine."""
    competition = competition_at(request, slug)
    matches = visible_matches(
        request.auth,
        competition=competition,
        stage=stage_in(competition, wanted.stage) if wanted.stage else None,
        **wanted.model_dump(include={"edition", "entrant", "against", "entry", "venue", "state"}),
    )
    if wanted.kind:
        matches = matches.filter(kind=wanted.kind)
    return wanted.of(matches, partial(describe, request.auth))


@router.get("/matches/{int:id}", response=MatchOut, **PUBLIC)
def get_match(request: ApiRequest, id: int, competition: Slug = "") -> object:
    """With each seat's result. On a hidden venue, all but the organizers get only the verdicts."""
    return describe_one(request.auth, _match(request, id, competition))


@router.download("/matches/{int:id}/replay", **PUBLIC)
def download_replay(request: ApiRequest, id: int, competition: Slug = "") -> object:
    """The file that `racecraft watch` and `verify` take, for those who may see its venue."""
    match = _match(request, id, competition)
    with found(open_replay(request.auth, match), "replay until the match ends") as replay:
        return attachment(describe_one(request.auth, match).replay_filename, replay.read())


@router.download("/matches/{int:id}/offline", **PUBLIC)
def download_offline_page(request: ApiRequest, id: int, competition: Slug = "") -> object:
    """The replay and the viewer as one HTML file, which plays with no network."""
    page = offline_download(request.auth, _match(request, id, competition))
    return found(page, "replay until the match ends")


class EmbeddingOut(Schema):
    url: str = Field(description="Other sites may frame it. It takes tick, seat and camera.")
    html: str = Field(description="An iframe of that address.")


@router.get("/matches/{int:id}/embed", response=EmbeddingOut, **PUBLIC)
def get_embedding(request: ApiRequest, id: int, competition: Slug = "") -> object:
    """How to show it on another site. Only a match that anybody may watch can be embedded."""
    match = describe_one(request.auth, _match(request, id, competition))
    return found(embedding(request, match), "embedding of a match that is not public")
