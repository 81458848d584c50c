"""Feeds a stage's results to its kind's ranking, and names what comes out."""

from collections.abc import Sequence
from dataclasses import replace

from competitions.contests.models import Competition, Stage
from competitions.entries.models import Entry
from competitions.matches.models import SeatResult
from competitions.standings.tables import Board, Row, Standings
from simulation.registry import get_discipline
from simulation.scoring.stage import Placing, Run
from simulation.seats.base import Status


def runs_of(stage: Stage, entry_ids: Sequence[int]) -> list[Run]:
    rows = SeatResult.objects.filter(
        seat__match__stage=stage, seat__entry__in=entry_ids, result__is_current=True
    ).values_list(
        "seat__entry",
        "seat__match__venue__index",
        "seat__match__repeat",
        "score",
        "position",
        "finished",
        "status",
    )
    return [Run(*row[:-1], failed=row[-1] != Status.OK) for row in rows]


def placings(stage: Stage, entry_ids: Sequence[int], runs: Sequence[Run]) -> list[Placing]:
    higher_is_better = get_discipline(stage.competition.discipline).higher_is_better
    return stage.kind.score(
        stage.spec, entry_ids, runs, stage.seed, higher_is_better=higher_is_better
    )


def standings_of(stage: Stage, table: Sequence[Placing], *, name_venues: bool) -> Standings:
    entries = Entry.objects.select_related("entrant").in_bulk([row.competitor for row in table])
    venues = stage.venues()
    return Standings(
        title=stage.title,
        stage_id=stage.pk,
        stage_key=stage.key,
        rule=stage.description,
        score_label=stage.kind.score_label,
        cell_unit=stage.kind.cell_unit or get_discipline(stage.competition.discipline).score_unit,
        venues=tuple(venue.name if name_venues else str(venue) for venue in venues),
        venue_ids=tuple(venue.pk for venue in venues),
        rows=tuple(_row(placing, entries[placing.competitor]) for placing in table),
    )


def board_of(competition: Competition) -> Board | None:
    """None until a ranked stage has finished. It names hidden venues only once they are released,
    because what an organizer reviews is what they publish."""
    ranked = list(competition.stages.exclude(state=Stage.State.OPEN))
    tables = tuple(
        standings_of(stage, stage.placings, name_venues=competition.is_released)
        for stage in ranked
        if stage.state == Stage.State.FINISHED
    )
    if not tables:
        return None
    rows = list(tables[-1].rows)
    for earlier in reversed(tables[:-1]):
        went_on = {row.entry_id for row in rows}
        rows += [
            _gone_out(row, earlier, best_rank=len(went_on) + 1)
            for row in earlier.rows
            if row.entry_id not in went_on
        ]
    return Board(replace(tables[-1], rows=tuple(rows)), tables, len(tables) == len(ranked))


def _row(placing: Placing, entry: Entry) -> Row:
    return Row(
        rank=placing.rank,
        rank_low=placing.rank_low,
        rank_high=placing.rank_high,
        entrant=entry.entrant.name,
        entrant_id=entry.entrant_id,
        entry_id=entry.pk,
        version=entry.version,
        is_baseline=entry.entrant.is_baseline,
        score=placing.score,
        score_low=placing.score_low,
        score_high=placing.score_high,
        cells=placing.cells,
        tie_break=placing.tie_break,
    )


def _gone_out(row: Row, stage: Standings, best_rank: int) -> Row:
    return replace(
        row,
        rank=max(row.rank, best_rank),
        rank_low=max(row.rank_low, best_rank),
        rank_high=max(row.rank_high, best_rank),
        score=None,
        score_low=None,
        score_high=None,
        cells=(),
        note=f"Out after {stage.title}",
    )
