"""Gathers a competition's finished stages for its archive."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from django.core.files.storage import default_storage

from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.permissions import User, can_manage, can_see_hidden, require
from competitions.entries.selectors import entries_in
from competitions.errors import Refused
from competitions.matches.limits import limits_of
from competitions.matches.models import Result
from competitions.shows.holds import HELD, hold_on
from competitions.standings.boards import Names
from competitions.standings.exports.archive import (
    COMPETITION,
    STANDINGS,
    ArchivedCompetition,
    ArchivedMatch,
    ArchivedStage,
    ArchivedVenue,
    results_member,
    venue_member,
    write_archive,
)
from competitions.standings.scoring import board_of, runs_of
from competitions.standings.selectors import latest_publication
from competitions.standings.tables import Board
from simulation.registry import get_discipline
from simulation.scoring.stage import Draw


def archive_for(user: User, competition: Competition) -> Iterator[bytes]:
    """The file in pieces. All queries are made now, and the replays are read as it is consumed."""
    hides_nothing = not competition.venues.filter(is_hidden=True).exists()
    require(hides_nothing or can_see_hidden(user, competition))
    if hold_on(competition).covers_board:
        raise Refused(HELD)
    board = board_of(competition)
    if not can_manage(user, competition) and not (board and _is_published(competition, board)):
        raise Refused("The archive opens when the organizers publish the current standings.")
    if not board:
        raise Refused("There is nothing to archive until a ranked stage has finished.")

    ranked = list(competition.stages.exclude(state=Stage.State.OPEN))
    finished = ranked[: len(board.stages)]
    documents: dict[str, Any] = {
        COMPETITION: _describe(competition, ranked, finished),
        STANDINGS: board,
    }
    replays: dict[int, str] = {}
    venues = list(dict.fromkeys(venue for stage in finished for venue in stage.venues()))
    documents |= {venue_member(number): venue.load() for number, venue in enumerate(venues)}
    for stage in finished:
        documents[results_member(stage.key)], stored = _results(stage, venues)
        replays |= stored
    # Holding the lock instead would let anybody's download stall the workers.
    if board_of(competition) != board:
        raise Refused("The standings changed just now. Ask for the archive again.")
    return write_archive(documents, ((number, _read(name)) for number, name in replays.items()))


def _is_published(competition: Competition, board: Board) -> bool:
    """A publication from before the release lacks only the names of the venues."""

    def unnamed(board: Board) -> list[object]:
        return [replace(table, venues=()) for table in board.stages]

    latest = latest_publication(competition)
    return latest is not None and unnamed(latest.board) == unnamed(board)


def _describe(
    competition: Competition, ranked: list[Stage], finished: list[Stage]
) -> ArchivedCompetition:
    played = {pk for stage in finished for pk in stage.attendance.everybody(stage.field)}
    entries = entries_in(competition).filter(pk__in=played).select_related("entrant").order_by("pk")
    return ArchivedCompetition(
        title=competition.title,
        description=competition.description,
        discipline=competition.discipline,
        venue_noun=competition.venue_noun,
        stages=tuple(stage.spec for stage in ranked),
        entries={
            e.pk: Names(e.entrant.name, e.entrant_id, e.version, e.entrant.is_baseline)
            for e in entries
        },
        rules=competition.rules,
        closed_at=competition.closed_at,
        time_zone=competition.time_zone,
        counting=competition.counting,
        former_names={e.entrant_id: names for e in entries if (names := e.entrant.former_names)},
    )


def _results(stage: Stage, venues: list[Venue]) -> tuple[ArchivedStage, dict[int, str]]:
    """With the name in storage of each match's replay."""
    runs = defaultdict(list)
    for run in runs_of(stage):
        runs[run.match].append(run)
    results = Result.objects.filter(match__stage=stage).order_by("match")
    versions: list[dict[str, Any]] = []
    for result in results:
        if (used := {"engine": result.engine_version, **result.versions}) not in versions:
            versions.append(used)
    archived = ArchivedStage(
        seed=stage.seed,
        field=tuple(stage.field),
        matches=tuple(
            ArchivedMatch(r.match_id, r.digest, tuple(runs[r.match_id])) for r in results
        ),
        venues=tuple(ArchivedVenue(venues.index(venue), venue.label) for venue in stage.venues()),
        attendance=stage.attendance,
        draw=stage.draw and Draw(stage.draw["edition"], tuple(stage.draw["disqualified"])),
        rules=get_discipline(stage.competition.discipline).rules(stage.spec.rules),
        limits=asdict(limits_of(stage.spec)),
        versions=tuple(versions),
    )
    return archived, {result.match_id: result.replay for result in results}


def _read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return file.read()
