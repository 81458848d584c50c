"""Feeds a stage's results to its kind's ranking, and names what comes out."""

from collections.abc import Hashable, Sequence, Set
from functools import lru_cache

from django.db.models import QuerySet

from competitions.contests.models import AnyPlaying, Competition, Stage
from competitions.entries.models import Entry
from competitions.entries.selectors import entries_in
from competitions.matches.models import Match, SeatResult
from competitions.standings.boards import Names, board_from, row_from
from competitions.standings.tables import Board, Disqualified, Standings
from simulation.registry import get_discipline
from simulation.scoring.placings import Placing
from simulation.scoring.runs import RUN_MEASURES, Run
from simulation.seats.base import Status


def runs_of(playing: AnyPlaying) -> list[Run]:
    return runs_in(playing.matches.all())


def runs_in(matches: QuerySet[Match], entry_ids: Sequence[int] | None = None) -> list[Run]:
    """In the order of the matches and their seats. With `entry_ids`, only theirs."""
    results = SeatResult.objects.filter(seat__match__in=matches)
    if entry_ids is not None:
        results = results.filter(seat__entry__in=entry_ids)
    rows = results.order_by("seat").values_list(
        *("seat__entry", "seat__match__place", "seat__match__repeat"),
        *("score", "position", "finished", "status", "seat__match__round", "seat__match"),
        *(f"measures__{name}" for name in RUN_MEASURES),
    )
    return [
        Run(entry, venue, repeat, score, position, finished, status != Status.OK, *rest)
        for entry, venue, repeat, score, position, finished, status, *rest in rows
    ]


def placings(
    playing: AnyPlaying,
    field: Sequence[int],
    runs: Sequence[Run],
    out: Set[int] = frozenset(),
    *,
    so_far: bool = False,
) -> list[Placing]:
    """Without the entries that are `out`. It is slow, so call it before taking the lock."""
    task = get_discipline(playing.competition.discipline).task(playing.spec.task)
    return playing.kind.score(
        playing.spec,
        field,
        runs,
        playing.seed,
        higher_is_better=task.higher_is_better,
        attendance=playing.attendance,
        disqualified=out,
        so_far=so_far,
    )


def disqualified_entries(competition: Competition) -> set[int]:
    entries = entries_in(competition).exclude(entrant__disqualification="")
    return set(entries.values_list("pk", flat=True))


def names_of(entries: QuerySet[Entry]) -> dict[int, Names]:
    rows = entries.values_list("pk", "entrant__name", "entrant", "version", "entrant__is_baseline")
    return {row[0]: Names(*row[1:]) for row in rows}


def standings_of(stage: Stage, table: Sequence[Placing], *, name_venues: bool) -> Standings:
    names = names_of(Entry.objects.filter(pk__in=[row.competitor for row in table]))
    venues, discipline = stage.venues(), get_discipline(stage.competition.discipline)
    disqualified = stage.competition.entrants.exclude(disqualification="")
    return Standings(
        title=stage.title,
        stage_id=stage.pk,
        stage_key=stage.key,
        edition=stage.edition,
        rule=stage.description,
        score_label=stage.kind.score_label,
        cell_unit=stage.kind.unit_of_cells(stage.spec, discipline),
        curve_ticks=stage.kind.curve_ticks(stage.spec),
        venues=tuple(venue.name if name_venues else venue.label for venue in venues),
        venue_ids=tuple(venue.pk for venue in venues),
        rows=tuple(row_from(placing, names[placing.competitor]) for placing in table),
        disqualified=tuple(Disqualified(entrant.name, entrant.pk) for entrant in disqualified),
    )


def board_of(competition: Competition) -> Board | None:
    """None until a ranked stage has finished. It names hidden venues only once they are released,
    because what an organizer reviews is what they publish."""
    return _board(competition, basis_of(competition))


def basis_of(competition: Competition) -> Hashable:
    """It changes whenever its board would, and is far quicker to read."""
    stages = competition.stages.values_list(
        "pk", "state", "edition", "revision", "finished_at", "definition"
    )
    entrants = competition.entrants.values_list("pk", "name", "disqualification")
    return competition.secret, competition.is_released, repr(list(stages)), tuple(entrants)


@lru_cache(maxsize=8)
def _board(competition: Competition, basis: Hashable) -> Board | None:
    ranked = list(competition.ranked_stages)
    tables = tuple(
        standings_of(stage, stage.placings, name_venues=competition.is_released)
        for stage in ranked
        if stage.state == Stage.State.FINISHED
    )
    return board_from(tables, is_final=len(tables) == len(ranked)) if tables else None
