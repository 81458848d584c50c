"""What the API says. A field that is not listed here cannot leave through it."""

from datetime import datetime

from ninja import Field, Schema

from competitions.entries.models import Entry


class Problem(Schema):
    detail: str = Field(description="What went wrong, for a person to read.")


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


class StandingsOut(Schema):
    title: str
    rule: str = Field(description="How the rows are ranked, ties included.")
    score_label: str
    rows: list[RowOut]
