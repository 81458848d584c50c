"""Solo runs of one venue, laid over each other as a race."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import inf
from typing import IO

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, QuerySet

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, on_visible_venue
from competitions.errors import Refused
from competitions.files import lifetimes
from competitions.matches.models import Match, MatchSeat, Result, SeatResult
from competitions.matches.selectors import MatchView, describe, visible_matches
from simulation.errors import BadInput
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.scoring.runs import FINISH_TIME
from simulation.telemetry.ghosts import merge

RACES_KEPT = 8  # in each web process


def most_runs(competition: Competition) -> int:
    tasks = get_discipline(competition.discipline).tasks().values()
    return max(task.analyst().most_ghosts for task in tasks)


def solo_runs(user: User, matches: QuerySet[Match]) -> QuerySet[Match]:
    """Those of these visible matches that can be ghosts."""
    rivals = MatchSeat.objects.filter(match=OuterRef("pk"), index=1)
    return matches.filter(
        on_visible_venue(user),
        ~Exists(rivals),
        ~lifetimes.has_expired(),
        state=Match.State.FINISHED,
    )


def may_watch_all(user: User, competition: Competition, ids: Sequence[int]) -> bool:
    runs = solo_runs(user, visible_matches(user, competition=competition))
    return runs.filter(pk__in=ids).count() == len(set(ids))


def chosen_runs(user: User, competition: Competition, ids: Sequence[int]) -> list[MatchView]:
    """In the order given, each once. Refuses what cannot be one race."""
    if not competition.has_ghosts:
        raise Refused("This competition has no ghost races.", field="run")
    if not (ids := list(dict.fromkeys(ids))):
        return []
    if len(ids) > most_runs(competition):
        message = f"Up to {most_runs(competition)} runs can race each other, not {len(ids)}."
        raise Refused(message, field="run")
    seen = visible_matches(user, competition=competition).filter(pk__in=ids)
    views = {view.pk: view for view in describe(user, seen)}
    for pk in ids:
        if pk in views and views[pk].replay_has_expired:
            raise Refused(f"The replay of match {pk} has expired.", field="run")
        if pk not in views or not views[pk].has_replay:
            raise Refused(f"Match {pk} has no replay here that you may watch.", field="run")
        if len(views[pk].seats) > 1:
            raise Refused(f"Match {pk} is not a solo run.", field="run")
        if not views[pk].task.has_ghosts:
            raise Refused(f"{views[pk].task.title} has no ghost races.", field="run")
        if views[pk].venue_id != views[ids[0]].venue_id:
            message = f"Matches {ids[0]} and {pk} are not on the same {competition.venue_noun}."
            raise Refused(message, field="run")
    return [views[pk] for pk in ids]


def run_names(runs: Sequence[MatchView]) -> tuple[str, ...]:
    """As short as tells them apart."""
    seats = [run.seats[0] for run in runs]
    for names in (
        [seat.entrant for seat in seats],
        [f"{seat.entrant} v{seat.version}" for seat in seats],
    ):
        if len(set(names)) == len(names):
            return tuple(names)
    return tuple(f"{name} #{run.pk}" for name, run in zip(names, runs, strict=True))


def stage_field(
    user: User, stage: Stage, venue_id: int, repeat: int = 0, edition: int | None = None
) -> list[int]:
    """Each entrant's latest run on one seed of a time trial, the best first."""
    matches = visible_matches(
        user, competition=stage.competition, stage=stage, edition=edition, venue=venue_id
    )
    rows = SeatResult.objects.filter(
        result__match__in=solo_runs(user, matches).filter(repeat=repeat),
        seat__entry__entrant__disqualification="",
    ).order_by("seat__entry__version")
    columns = rows.values_list(
        "seat__entry__entrant", f"measures__{FINISH_TIME}", "finished", "score", "result__match"
    )
    sign = -1 if stage.task.higher_is_better else 1
    latest = {
        entrant: (time or inf, sign * score, not done, pk)
        for entrant, time, done, score, pk in columns
    }
    return [pk for *_, pk in sorted(latest.values())]


@dataclass(frozen=True)
class Race:
    """Runs that somebody may watch. Merging them takes a while, and needs no database."""

    files: tuple[str, ...]
    digests: tuple[str, ...]  # they tell apart files that have had one name
    names: tuple[str, ...]

    def open(self) -> IO[bytes]:
        """The runs as one replay."""
        try:
            return BytesIO(_merged(self))
        except BadInput as error:
            raise Refused(str(error), field="run") from error
        except FileNotFoundError as error:
            raise Refused("A replay's file is missing. Tell whoever runs the site.") from error


def race_of(user: User, competition: Competition, ids: Sequence[int]) -> Race:
    runs = chosen_runs(user, competition, ids)
    stored = {result.match_id: result for result in Result.objects.filter(match__in=ids)}
    lifetimes.renew(stored.values())
    files = tuple(stored[run.pk].replay for run in runs)
    return Race(files, tuple(run.digest for run in runs), run_names(runs))


@lru_cache(maxsize=RACES_KEPT)
def _merged(race: Race) -> bytes:
    with ExitStack() as stack:
        opened = (stack.enter_context(default_storage.open(name)) for name in race.files)
        return merge([stack.enter_context(Replay(file)) for file in opened], race.names)
