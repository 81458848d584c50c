"""Two of a team's versions, run for run on the same practice seeds."""

from dataclasses import dataclass
from statistics import fmean

from django.db.models import QuerySet

from competitions.contests.models import Stage
from competitions.contests.permissions import User, can_see_entry, require
from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.matches.selectors import MatchView, describe, visible_matches
from simulation.scoring.paired import Difference, mean_difference


@dataclass(frozen=True)
class Pair:
    own: MatchView
    other: MatchView

    @property
    def difference(self) -> float:
        return _score(self.own) - _score(self.other)


@dataclass(frozen=True)
class Line:
    """Mean scores on one venue, or the mean of all venues' means."""

    name: str
    own: float
    other: float
    difference: Difference


@dataclass(frozen=True)
class Comparison:
    overall: Line
    venues: list[Line]
    pairs: list[Pair]


def comparable_versions(user: User, entry: Entry) -> QuerySet[Entry]:
    """The team's other ready versions, newest first."""
    require(can_see_entry(user, entry))
    return entry.entrant.entries.filter(status=Entry.Status.READY).exclude(pk=entry.pk)


def default_rival(user: User, entry: Entry) -> Entry | None:
    """The version before it, or else the newest."""
    others = comparable_versions(user, entry)
    return others.filter(version__lt=entry.version).first() or others.first()


def compare(user: User, entry: Entry, other: Entry) -> Comparison | None:
    """None until both have played the same run."""
    require(can_see_entry(user, entry) and entry.entrant_id == other.entrant_id)
    own_runs, other_runs = _runs(user, entry), _runs(user, other)
    pairs = [Pair(run, other_runs[key]) for key, run in own_runs.items() if key in other_runs]
    if not pairs:
        return None
    by_venue: dict[int, list[Pair]] = {}
    for pair in pairs:
        by_venue.setdefault(pair.own.venue_id, []).append(pair)
    venues = list(by_venue.values())
    lines = [_line(venue[0].own.venue_name, [venue]) for venue in venues]
    return Comparison(_line("Overall", venues), lines, pairs)


def _runs(user: User, entry: Entry) -> dict[tuple[int, int], MatchView]:
    """By venue and seed. Runs from before a restart hold if their venue and rules have stayed."""
    competition = entry.entrant.competition
    stage = competition.stages.filter(state=Stage.State.OPEN).first()
    if not stage:
        return {}
    played = (
        visible_matches(user, competition=competition, entry=entry, state=Match.State.FINISHED)
        .filter(kind=Match.Kind.PRACTICE, venue__in=stage.venues())
        .order_by("place", "repeat", "pk")
    )
    matches = [match for match in played if match.rules == stage.spec.rules]
    seeds = {match.pk: match.seed for match in matches}
    return {(run.venue_id, seeds[run.pk]): run for run in describe(user, matches) if run.has_replay}


def _line(name: str, venues: list[list[Pair]]) -> Line:
    return Line(
        name,
        own=fmean(fmean(_score(pair.own) for pair in venue) for venue in venues),
        other=fmean(fmean(_score(pair.other) for pair in venue) for venue in venues),
        difference=mean_difference([[pair.difference for pair in venue] for venue in venues]),
    )


def _score(run: MatchView) -> float:
    score = run.seats[0].score
    assert score is not None, "a run with a replay has a score"
    return score
