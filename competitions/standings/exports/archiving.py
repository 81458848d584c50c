"""Gathers a competition's finished stages for its archive."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from django.core.files.storage import default_storage
from pydantic_core import to_json

from competitions.contests.models import Competition, Entrant, Stage, Venue
from competitions.contests.permissions import User, can_manage, require
from competitions.entries.selectors import entries_in
from competitions.errors import Refused
from competitions.matches.limits import limits_of
from competitions.matches.models import Result
from competitions.shows.holds import HELD, hold_on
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
from competitions.standings.scoring import basis_of, board_of, names_of, runs_of
from competitions.standings.selectors import latest_publication
from competitions.standings.tables import Board
from simulation.registry import get_discipline
from simulation.scoring.attendance import Draw


def archive_for(user: User, competition: Competition) -> Iterator[bytes]:
    """The file in pieces. All queries are made now, and the replays are read as it is consumed."""
    require(not competition.has_secrets or can_manage(user, competition))
    if hold_on(competition).covers_board:
        raise Refused(HELD)
    basis, board = basis_of(competition), board_of(competition)
    if not can_manage(user, competition) and not (board and _is_published(competition, board)):
        raise Refused("The archive opens when the organizers publish the current standings.")
    if not board:
        raise Refused("There is nothing to archive until a ranked stage has finished.")

    ranked = list(competition.ranked_stages)
    finished = ranked[: len(board.stages)]
    documents = {
        COMPETITION: to_json(_describe(competition, ranked, finished)),
        STANDINGS: to_json(board),
    }
    replays: dict[int, str] = {}
    venues = tuple(dict.fromkeys(venue for stage in finished for venue in stage.venues()))
    documents |= {venue_member(n): to_json(venue.load()) for n, venue in enumerate(venues)}
    for stage in finished:
        documents[results_member(stage.key)], stored = _results(stage, venues, basis)
        replays |= stored
    # Holding the lock instead would let anybody's download stall the workers.
    if basis_of(competition) != basis:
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
    entries = entries_in(competition).filter(pk__in=played).order_by("pk")
    former_names = Entrant.objects.filter(entries__in=played).values_list("pk", "former_names")
    return ArchivedCompetition(
        title=competition.title,
        description=competition.description,
        discipline=competition.discipline,
        venue_noun=competition.venue_noun,
        stages=tuple(stage.spec for stage in ranked),
        entries=names_of(entries),
        rules=competition.rules,
        closed_at=competition.closed_at,
        time_zone=competition.time_zone,
        counting=competition.counting,
        former_names={pk: names for pk, names in former_names if names},
    )


@lru_cache(maxsize=4)
def _results(
    stage: Stage, venues: tuple[Venue, ...], basis: Hashable
) -> tuple[bytes, dict[int, str]]:
    """With the name in storage of each match's replay. A large stage takes seconds to gather,
    and anybody may ask for it again and again."""
    runs = defaultdict(list)
    for run in runs_of(stage):
        runs[run.match].append(run)
    stored = Result.objects.filter(match__stage=stage).order_by("match")
    results = stored.values_list(
        "match_id", "digest", "replay", "engine_version", "versions", named=True
    )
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
    return to_json(archived), {result.match_id: result.replay for result in results}


def _read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return file.read()
