"""What the API says. A field that is not listed here cannot leave through it."""

from datetime import datetime

from ninja import Field, Schema

from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.matches.selectors import MatchView
from simulation.registry import get_discipline


class Problem(Schema):
    detail: str = Field(description="What went wrong, for a person to read.")


class AccountOut(Schema):
    username: str


class CompetitionOut(Schema):
    slug: str
    title: str
    takes_uploads: bool


class EntryOut(Schema):
    id: int
    status: Entry.Status = Field(description="`checking`, then `ready` or `rejected`.")
    detail: str = Field(description="Why it waits, why it was rejected, or its warnings.")
    competition: str = Field(validation_alias="entrant.competition.slug")
    entrant: str = Field(validation_alias="entrant.name")
    version: int
    filename: str
    is_practice_only: bool = Field(description="It came after entries closed.")
    created_at: datetime
    page: str = Field(validation_alias="get_absolute_url", description="Its path on the site.")


class PracticeRunOut(Schema):
    id: int = Field(validation_alias="pk")
    venue: str = Field(validation_alias="venue_name")
    repeat: int = Field(description="From 0, on each venue.")
    state: Match.State
    status: str = Field(validation_alias="seats.0.status", description="Empty until it ends.")
    detail: str = Field(validation_alias="seats.0.detail")
    score: float | None = Field(validation_alias="seats.0.score")
    score_unit: str
    digest: str
    page: str = Field(validation_alias="get_absolute_url", description="Its path on the site.")

    @staticmethod
    def resolve_score_unit(match: MatchView) -> str:
        return get_discipline(match.competition.discipline).score_unit


class Paging(Schema):
    limit: int = Field(100, ge=1, le=100)
    offset: int = Field(0, ge=0, le=2**31)

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class CompetitionsOut(Schema):
    items: list[CompetitionOut]
    count: int = Field(description="On all pages together.")


class PracticeOut(Schema):
    items: list[PracticeRunOut]
    count: int = Field(description="On all pages together.")


class RowOut(Schema):
    rank: int = Field(description="Shared by rows that no tie-break separates.")
    entrant: str
    score: float | None = Field(description="Null for one that went out in an earlier stage.")
    rank_low: int = Field(description="The better end of the rank's 95% interval.")
    rank_high: int
    score_low: float | None = Field(description="The lower end of the score's 95% interval.")
    score_high: float | None
    version: int
    is_baseline: bool
    tie_break: str
    note: str


class DisqualifiedOut(Schema):
    entrant: str


class StandingsOut(Schema):
    title: str
    rule: str = Field(description="How the rows are ranked, ties included.")
    score_label: str
    rows: list[RowOut]
    disqualified: list[DisqualifiedOut] = Field(description="These have no row.")
