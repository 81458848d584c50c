"""Two of a team's versions, run for run on the same practice seeds."""

from dataclasses import dataclass
from statistics import fmean

from django.db.models import QuerySet

from competitions.contests.permissions import User, can_see_entry, require
from competitions.entries.models import Entry
from competitions.matches.models import Match
from competitions.matches.selectors import MatchView, describe, visible_matches
from simulation.scoring.paired import Difference, mean_difference
from simulation.scoring.runs import Yardstick


@dataclass(frozen=True)
class Pair:
    own: MatchView
    other: MatchView
    own_value: float
    other_value: float

    @property
    def difference(self) -> float:
        return self.own_value - self.other_value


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
    yardstick: Yardstick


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
    played = [(run, other_runs[key]) for key, run in own_runs.items() if key in other_runs]
    if not played:
        return None
    competition = entry.entrant.competition
    yardstick = competition.practice_yardstick
    if not (pairs := _measured(played, yardstick)):
        yardstick = Yardstick.score_of(played[0][0].task)
        pairs = _measured(played, yardstick)
    by_venue: dict[int, list[Pair]] = {}
    for pair in pairs:
        by_venue.setdefault(pair.own.venue_id, []).append(pair)
    venues = list(by_venue.values())
    lines = [_line(venue[0].own.venue_name, [venue]) for venue in venues]
    return Comparison(_line("Overall", venues), lines, pairs, yardstick)


def _runs(user: User, entry: Entry) -> dict[tuple[int, int], MatchView]:
    """By venue and seed. Runs from before a restart hold if their venue and rules have stayed."""
    competition = entry.entrant.competition
    stage = competition.practice
    played = (
        visible_matches(user, competition=competition, entry=entry, state=Match.State.FINISHED)
        .filter(kind=Match.Kind.PRACTICE, venue__in=stage.venues())
        .order_by("place", "repeat", "pk")
    )
    matches = [match for match in played if match.rules == stage.spec.rules]
    seeds = {match.pk: match.seed for match in matches}
    return {(run.venue_id, seeds[run.pk]): run for run in describe(user, matches) if run.has_result}


def _line(name: str, venues: list[list[Pair]]) -> Line:
    return Line(
        name,
        own=fmean(fmean(pair.own_value for pair in venue) for venue in venues),
        other=fmean(fmean(pair.other_value for pair in venue) for venue in venues),
        difference=mean_difference([[pair.difference for pair in venue] for venue in venues]),
    )


def _measured(played: list[tuple[MatchView, MatchView]], yardstick: Yardstick) -> list[Pair]:
    """Empty unless every run has a value: one that did not finish has no time."""
    pairs = []
    for runs in played:
        own, other = (yardstick.read(run.seats[0].score, run.seats[0].measures) for run in runs)
        if own is None or other is None:
            return []
        pairs.append(Pair(*runs, own, other))
    return pairs
