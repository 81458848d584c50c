"""Feeds a stage's results to its kind's ranking, and names what comes out."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db.models import QuerySet

from competitions.contests.models import Competition, Stage
from competitions.entries.models import Entry
from competitions.entries.selectors import eligible_entries
from competitions.matches.models import Match, SeatResult
from competitions.standings.boards import board_from, row_from
from competitions.standings.tables import Board, Disqualified, Row, Standings
from simulation.discipline import Json
from simulation.registry import get_discipline
from simulation.scoring.stage import Placing, Run
from simulation.seats.base import Status


def runs_of(stage: Stage, entry_ids: Sequence[int]) -> list[Run]:
    return runs_in(stage.matches.filter(edition=stage.edition), entry_ids)


def runs_in(matches: QuerySet[Match], entry_ids: Sequence[int]) -> list[Run]:
    rows = SeatResult.objects.filter(
        seat__match__in=matches, seat__entry__in=entry_ids
    ).values_list(
        "seat__entry",
        "seat__match__place",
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


def ranked_field(stage: Stage) -> list[int]:
    """Its field without the disqualified, who are ranked as if they had never played."""
    eligible = set(eligible_entries(stage.competition).values_list("pk", flat=True))
    return [entry_id for entry_id in stage.field if entry_id in eligible]


def table_from(stage: Stage, field: Sequence[int], runs: Sequence[Run]) -> list[Json]:
    """For `Stage.table`. The runs of those outside `field` are left out."""
    ranked = set(field)
    table = placings(stage, field, [run for run in runs if run.competitor in ranked])
    return [asdict(placing) for placing in table]


def rescore(stage: Stage) -> None:
    """Rank a finished stage again. The caller holds the competition's lock."""
    stage.table = table_from(stage, ranked_field(stage), runs_of(stage, stage.field))
    stage.save(update_fields=["table"])


def standings_of(stage: Stage, table: Sequence[Placing], *, name_venues: bool) -> Standings:
    entries = Entry.objects.select_related("entrant").in_bulk([row.competitor for row in table])
    venues = stage.venues()
    disqualified = stage.competition.entrants.exclude(disqualification="")
    return Standings(
        title=stage.title,
        stage_id=stage.pk,
        stage_key=stage.key,
        edition=stage.edition,
        rule=stage.description,
        score_label=stage.kind.score_label,
        cell_unit=stage.kind.cell_unit or get_discipline(stage.competition.discipline).score_unit,
        venues=tuple(venue.name if name_venues else str(venue) for venue in venues),
        venue_ids=tuple(venue.pk for venue in venues),
        rows=tuple(_row(placing, entries[placing.competitor]) for placing in table),
        disqualified=tuple(Disqualified(entrant.name, entrant.pk) for entrant in disqualified),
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
    return board_from(tables, is_final=len(tables) == len(ranked)) if tables else None


def _row(placing: Placing, entry: Entry) -> Row:
    return row_from(
        placing,
        entrant=entry.entrant.name,
        entrant_id=entry.entrant_id,
        version=entry.version,
        is_baseline=entry.entrant.is_baseline,
    )
