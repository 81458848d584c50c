"""Entrants of one table against each other: head to head, and by rank over time."""

from ninja import Field, Query, Schema

from competitions.standings.head_to_head import Tally, head_to_head
from competitions.standings.history import Moment, rank_history
from competitions.standings.selectors import continuous_stages
from competitions.standings.tables import Row, Standings
from racecraft.api.access import ApiRequest
from racecraft.api.areas.standings import RowOut, StageKey, table_at
from racecraft.api.calls import COMPETITION, PUBLIC, Area, Id, Page, Paging, Plain
from racecraft.api.lookups import competition_at, found
from simulation.scoring.paired import Difference

router = Area("Standings")


class VenueLineOut(Plain):
    name: str
    venue_id: int | None
    seeds: Tally = Field(description="Who was ahead, in runs played alone on the same seed.")
    difference: Difference | None = Field(description="In those: the first less the second.")
    matches: Tally = Field(description="Who was ahead, in matches played together.")


class HeadToHeadOut(Plain):
    first: RowOut
    second: RowOut
    overall: VenueLineOut
    venues: list[VenueLineOut]


class PairIn(Schema):
    first: Id = Field(description="An entrant's id.")
    second: Id
    stage: StageKey = ""
    publication: Id | None = Field(None, description="Left out, as in the `standings` call.")


class HistoryIn(Paging):
    entrant: list[Id] = Field(min_length=1, max_length=20, description="Repeat it for each.")
    stage: str = Field("", description="Practice or a ladder. Left out, the publications.")


def _row(standings: Standings, entrant: int) -> Row:
    rows = (row for row in standings.rows if row.entrant_id == entrant)
    return found(next(rows, None), f"row of entrant {entrant} in {standings.title}")


@router.get(f"{COMPETITION}/head-to-head", response=HeadToHeadOut, **PUBLIC)
def get_head_to_head(request: ApiRequest, slug: str, pair: Query[PairIn]) -> object:
    """Two rows of a table side by side. Only matches that you may watch are counted."""
    competition = competition_at(request, slug)
    standings = table_at(request, competition, pair.stage, pair.publication)
    first, second = _row(standings, pair.first), _row(standings, pair.second)
    return head_to_head(request.auth, competition, standings, first, second)


@router.get(f"{COMPETITION}/ranks", response=Page[Moment], **PUBLIC)
def list_ranks_over_time(request: ApiRequest, slug: str, wanted: Query[HistoryIn]) -> object:
    """Oldest first. Each item has a rank for each entrant asked for, or null where it had none."""
    competition, stage = competition_at(request, slug), None
    if wanted.stage:
        live = {each.key: each for each in continuous_stages(competition)}
        stage = found(live.get(wanted.stage), f"live table of stage {wanted.stage!r}")
    standings = table_at(request, competition, wanted.stage)
    rows = [_row(standings, entrant) for entrant in wanted.entrant]
    return wanted.of(rank_history(request.auth, competition, stage, rows))
