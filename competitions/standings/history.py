"""Ranks over time: a bounded record for each continuous stage, and one for the publications."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models.fields.json import KeyTransform

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, is_frozen_for
from competitions.shows.holds import hold_on
from competitions.standings.models import RankRecord
from competitions.standings.tables import Row, Standings

MAX_RECORDS = 60  # of one table; as many again during a freeze


@dataclass(frozen=True)
class Moment:
    at: datetime
    ranks: tuple[int | None, ...]  # of each row that was asked for; None where it had none


def record_ranks(
    competition: Competition, stage: Stage | None, standings: Standings, at: datetime
) -> None:
    """The caller holds the competition's lock, under which it read `competition`."""
    records = competition.rank_records.filter(stage=stage)
    ranks = {_key(row): row.rank for row in standings.rows}
    if stage and ranks == (records.values_list("ranks", flat=True).last() or {}):
        return
    RankRecord.objects.create(competition=competition, stage=stage, recorded_at=at, ranks=ranks)
    if competition.frozen_at:
        # Outsiders see the older records, and would notice one of them go.
        records = records.filter(recorded_at__gt=competition.frozen_at)
    kept = list(records.values_list("recorded_at", "pk"))
    while len(kept) > MAX_RECORDS:
        crowded = min(range(1, len(kept) - 1), key=lambda i: kept[i + 1][0] - kept[i - 1][0])
        records.filter(pk=kept.pop(crowded)[1]).delete()


def rank_history(
    user: User, competition: Competition, stage: Stage | None, rows: Sequence[Row]
) -> list[Moment]:
    """Oldest first: in a continuous stage, or without one in the publications."""
    records = competition.rank_records.filter(stage=stage)
    hold = hold_on(competition)
    if stage and hold.covers(stage):
        return []
    if not stage and (since := hold.publications_since):
        records = records.filter(recorded_at__lt=since)
    if stage and is_frozen_for(user, competition):
        records = records.filter(recorded_at__lte=competition.frozen_at)
    columns = [KeyTransform(_key(row), "ranks") for row in rows]
    moments = (
        Moment(at, tuple(ranks)) for at, *ranks in records.values_list("recorded_at", *columns)
    )
    return [moment for moment in moments if any(moment.ranks)]


def _key(row: Row) -> str:
    """Not the bare id, which a JSON lookup would take for a place in an array."""
    return f"e{row.entrant_id}"
