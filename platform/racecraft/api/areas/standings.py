"""Standings: of practice, under the organizers' review, and published."""

from datetime import datetime
from typing import Annotated, Any

from ninja import Field, Query, Schema

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import require
from competitions.standings import selectors, services
from competitions.standings.boards import moves
from competitions.standings.brackets import Round, can_see_bracket, rounds_of
from competitions.standings.models import Publication
from competitions.standings.tables import Standings
from racecraft.api.access import ApiRequest
from racecraft.api.calls import (
    COMPETITION,
    PUBLIC,
    STAGE,
    Area,
    Count,
    In,
    Page,
    PagePath,
    Paging,
    Plain,
)
from racecraft.api.lookups import competition_at, found, managed_at, stage_in
from simulation.scoring.placings import Cell, Figure

router = Area("Standings")

PUBLICATION = f"{COMPETITION}/publications/{{int:number}}"

StageKey = Annotated[str, Field(description="A stage's key. Left out, the overall standings.")]


class RowOut(Plain):
    rank: int = Field(description="Shared by rows that no tie-break separates.")
    entrant: str
    score: float | None = Field(description="Null for one that went out in an earlier stage.")
    rank_low: int = Field(description="The better end of the rank's 95% interval.")
    rank_high: int
    score_low: float | None = Field(description="The lower end of the score's 95% interval.")
    score_high: float | None
    entrant_id: int
    entry_id: int
    version: int
    is_baseline: bool
    cells: list[Cell] = Field(description="One for each of `venues`.")
    figures: list[Figure] = Field(description="Shown beside the score, in some kinds of stage.")
    tie_break: str
    note: str


class DisqualifiedOut(Plain):
    entrant: str


class StandingsOut(Plain):
    title: str
    stage_key: str
    edition: int = Field(description="With `stage_key`, it finds the matches behind the rows.")
    rule: str = Field(description="How the rows are ranked, ties included.")
    score_label: str
    cell_unit: str
    venues: list[str]
    venue_ids: list[int]
    curve_ticks: list[int] = Field(
        description="In a learning stage, the ticks spent by each point of a cell's `curve`."
    )
    rows: list[RowOut]
    count: int = Field(description="The rows on all pages together.")
    disqualified: list[DisqualifiedOut] = Field(description="These have no row.")


class LiveOut(StandingsOut):
    ranked_at: datetime | None = Field(description="Null until it has first been ranked.")
    is_frozen: bool = Field(description="It stands as it did at the freeze.")
    is_held: bool = Field(description="It has no rows while a show holds one of its results.")


class Rows(Schema):
    limit: int | None = Field(None, ge=1, le=2**31, description="Left out, all rows are given.")
    offset: int = Field(0, ge=0, le=2**31)
    search: str = Field("", description="Keeps the entrants with this in their name.")

    def of(self, standings: Standings) -> dict[str, Any]:
        rows = selectors.rows_named(standings, self.search)
        return vars(standings) | {"rows": rows[self.offset :][: self.limit], "count": len(rows)}


class BracketPart(Schema):
    round: Count | None = Field(None, description="From 0. Left out, the final.")
    tie: Count = Field(0, description="From 0, in that round.")


class BracketOut(Plain):
    rounds: list[Round]


class MoveOut(Plain):
    entrant: str
    before: RowOut | None
    after: RowOut | None


class PublicationOut(Schema):
    number: int
    is_final: bool
    note: str = Field(description="What changed, in the organizer's words.")
    created_at: datetime
    page: PagePath


class NoteIn(In):
    note: str = ""


NO_NOTE = NoteIn()


def publication_at(request: ApiRequest, slug: str, number: int) -> Publication:
    competition = competition_at(request, slug)
    return found(selectors.publication(competition, number), f"publication {number} of {slug!r}")


def table_at(
    request: ApiRequest, competition: Competition, stage: str, number: int | None = None
) -> Standings:
    table = selectors.table_for(request.auth, competition, stage, number)
    where = f" for stage {stage!r}" if stage else ""
    when = "that has been published yet" if number is None else f"in publication {number}"
    return found(table, f"table{where} {when}")


def _live(request: ApiRequest, stage: Stage, rows: Rows) -> object:
    table = selectors.live_table(request.auth, stage)
    return vars(table) | rows.of(table.standings)


@router.get(f"{COMPETITION}/standings", response=StandingsOut, **PUBLIC)
def get_standings(
    request: ApiRequest, slug: str, rows: Query[Rows], stage: StageKey = ""
) -> object:
    """The latest published standings, with no token. Its organizers get the current ones."""
    competition = competition_at(request, slug)
    ranked = selectors.ranked_table(request.auth, competition, stage)
    return rows.of(ranked or table_at(request, competition, stage))


@router.get(f"{COMPETITION}/practice", response=LiveOut, **PUBLIC)
def get_practice_table(request: ApiRequest, slug: str, rows: Query[Rows]) -> object:
    """The live table of practice."""
    return _live(request, competition_at(request, slug).practice, rows)


@router.get(f"{STAGE}/table", response=LiveOut, **PUBLIC)
def get_live_table(request: ApiRequest, slug: str, key: str, rows: Query[Rows]) -> object:
    """That of practice or of a ladder, which anybody may read before it is published."""
    stage = stage_in(competition_at(request, slug), key)
    return _live(request, found(stage if stage.is_continuous else None, "live table of it"), rows)


@router.get(f"{STAGE}/bracket", response=BracketOut, **PUBLIC)
def get_bracket(request: ApiRequest, slug: str, key: str, part: Query[BracketPart]) -> object:
    """A knockout's last five rounds, or those that lead to a tie. Public where its results are."""
    stage = stage_in(competition_at(request, slug), key)
    found(stage.kind.has_bracket or None, f"bracket in {stage}")
    require(can_see_bracket(request.auth, stage))
    return {"rounds": rounds_of(stage, part.round, part.tie)}


@router.get(f"{COMPETITION}/publications", response=Page[PublicationOut], **PUBLIC)
def list_publications(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Newest first."""
    return paging.of(selectors.publications_of(competition_at(request, slug)))


@router.post(f"{COMPETITION}/publications", response={201: PublicationOut})
def publish(request: ApiRequest, slug: str, body: NoteIn = NO_NOTE) -> object:
    """Make the current standings public, for good. If they already are, give that publication.

    For the organizers.
    """
    competition = managed_at(request, slug)
    return services.publish(actor=request.auth, competition=competition, note=body.note)


@router.get(PUBLICATION, response=StandingsOut, **PUBLIC)
def get_publication(
    request: ApiRequest, slug: str, number: int, rows: Query[Rows], stage: StageKey = ""
) -> object:
    """Its standings, which never change."""
    return rows.of(table_at(request, competition_at(request, slug), stage, number))


@router.get(f"{PUBLICATION}/moves", response=Page[MoveOut], **PUBLIC)
def list_moves(request: ApiRequest, slug: str, number: int, paging: Query[Paging]) -> object:
    """Whose rank or score differs from the publication before."""
    shown = publication_at(request, slug, number)
    previous, _ = selectors.neighbours(shown)
    return paging.of(moves(previous.board.overall, shown.board.overall) if previous else [])
