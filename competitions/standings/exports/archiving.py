"""Gathers a competition's finished stages for its archive."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.files.storage import default_storage

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, can_manage, can_see_hidden, require
from competitions.entries.selectors import entries_in
from competitions.errors import Refused
from competitions.matches.models import SeatResult
from competitions.standings.exports.archive import (
    COMPETITION,
    STANDINGS,
    ArchivedCompetition,
    ArchivedEntry,
    ArchivedMatch,
    ArchivedStage,
    results_member,
    venue_member,
    write_archive,
)
from competitions.standings.scoring import board_of
from competitions.standings.selectors import latest_publication
from competitions.standings.tables import Board
from simulation.scoring.stage import Run
from simulation.seats.base import Status


def archive_for(user: User, competition: Competition) -> Iterator[bytes]:
    """The file in pieces. All queries are made now, and the replays are read as it is consumed."""
    require(can_see_hidden(user, competition))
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
    for stage in finished:
        documents |= {venue_member(venue.index): venue.load() for venue in stage.venues()}
        documents[results_member(stage.key)], stored = _results(stage)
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
    entries = entries_in(competition).filter(pk__in={pk for s in finished for pk in s.field})
    return ArchivedCompetition(
        title=competition.title,
        description=competition.description,
        discipline=competition.discipline,
        venue_noun=competition.venue_noun,
        stages=tuple(stage.spec for stage in ranked),
        entries={
            e.pk: ArchivedEntry(e.entrant.name, e.entrant_id, e.version, e.entrant.is_baseline)
            for e in entries.select_related("entrant").order_by("pk")
        },
    )


def _results(stage: Stage) -> tuple[ArchivedStage, dict[int, str]]:
    """With the name in storage of each match's replay."""
    rows = (
        SeatResult.objects.filter(seat__match__stage=stage)
        .order_by("seat__match", "seat__index")
        .values_list(
            *("seat__match", "result__digest", "result__replay", "status"),
            *("seat__entry", "seat__match__venue__index", "seat__match__repeat"),
            *("score", "position", "finished"),
        )
    )
    runs, replays = defaultdict(list), {}
    for number, digest, replay, status, entry, venue, repeat, score, position, finished in rows:
        run = Run(entry, venue, repeat, score, position, finished, failed=status != Status.OK)
        runs[number, digest].append(run)
        replays[number] = replay
    matches = tuple(ArchivedMatch(*match, tuple(seats)) for match, seats in runs.items())
    return ArchivedStage(stage.seed, tuple(stage.field), matches), replays


def _read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return file.read()
