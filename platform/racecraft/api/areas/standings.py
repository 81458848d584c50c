"""Standings: of practice, under the organizers' review, and published."""

from datetime import datetime
from typing import Any

from ninja import Field, Query, Schema

from competitions.standings import selectors, services
from competitions.standings.boards import moves
from competitions.standings.models import Publication
from competitions.standings.tables import Board, Standings
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, In, Page, PagePath, Paging, Plain
from racecraft.api.lookups import competition_at, found, managed_at
from simulation.scoring.stage import Cell

router = Area("Standings")

PUBLICATION = f"{COMPETITION}/publications/{{int:number}}"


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
    rows: list[RowOut]
    count: int = Field(description="The rows on all pages together.")
    disqualified: list[DisqualifiedOut] = Field(description="These have no row.")


class Rows(Schema):
    limit: int | None = Field(None, ge=1, le=2**31, description="Left out, all rows are given.")
    offset: int = Field(0, ge=0, le=2**31)

    def of(self, standings: Standings) -> dict[str, Any]:
        rows = standings.rows
        return vars(standings) | {"rows": rows[self.offset :][: self.limit], "count": len(rows)}


class BoardRows(Rows):
    stage: str = Field("", description="A stage's key. Left out, the overall standings.")

    def on(self, board: Board) -> dict[str, Any]:
        tables = {"": board.overall} | {table.stage_key: table for table in board.stages}
        return self.of(found(tables.get(self.stage), f"table for stage {self.stage!r}"))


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


def publication_at(request: ApiRequest, slug: str, number: int) -> Publication:
    competition = competition_at(request, slug)
    return found(selectors.publication(competition, number), f"publication {number} of {slug!r}")


@router.get(f"{COMPETITION}/standings", response=StandingsOut, **PUBLIC)
def get_standings(request: ApiRequest, slug: str, rows: Query[BoardRows]) -> object:
    """The latest published standings, with no token. Its organizers get the current ones."""
    competition = competition_at(request, slug)
    board = selectors.current_board(request.auth, competition)
    if not board:
        board = found(selectors.latest_publication(competition), "publication yet").board
    return rows.on(board)


@router.get(f"{COMPETITION}/practice", response=StandingsOut, **PUBLIC)
def get_practice_standings(request: ApiRequest, slug: str, rows: Query[Rows]) -> object:
    """Each entrant's latest version that has played all its practice runs."""
    standings = selectors.practice_standings(competition_at(request, slug))
    return rows.of(found(standings, f"practice in {slug!r}"))


@router.get(f"{COMPETITION}/publications", response=Page[PublicationOut], **PUBLIC)
def list_publications(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Newest first."""
    return paging.of(competition_at(request, slug).publications.defer("document"))


@router.post(f"{COMPETITION}/publications", response={201: PublicationOut})
def publish(request: ApiRequest, slug: str, body: NoteIn = NoteIn()) -> object:  # noqa: B008
    """Make the current standings public, for good. If they already are, give that publication.

    For the organizers.
    """
    competition = managed_at(request, slug)
    return services.publish(actor=request.auth, competition=competition, note=body.note)


@router.get(PUBLICATION, response=StandingsOut, **PUBLIC)
def get_publication(request: ApiRequest, slug: str, number: int, rows: Query[BoardRows]) -> object:
    """Its standings, which never change."""
    return rows.on(publication_at(request, slug, number).board)


@router.get(f"{PUBLICATION}/moves", response=Page[MoveOut], **PUBLIC)
def list_moves(request: ApiRequest, slug: str, number: int, paging: Query[Paging]) -> object:
    """Whose rank or score differs from the publication before."""
    shown = publication_at(request, slug, number)
    previous, _ = selectors.neighbours(shown)
    return paging.of(moves(previous.board.overall, shown.board.overall) if previous else [])
