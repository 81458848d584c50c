"""Finishes matches with chosen scores, for tests of what happens round the simulation."""

from competitions.contests.progress import advance_after
from competitions.matches import leases
from competitions.matches.models import Match
from competitions.matches.recording import record_result
from competitions.standings.snapshots import refresh_tables
from simulation.results import MatchResult, SeatResult
from simulation.world import Outcome


def finish(lease, score=lambda entry: entry.pk):
    """Saves a result as a worker would, but does not move the stage along."""
    match = Match.objects.get(pk=lease.match_id)
    seats = list(match.seats.all())
    scores = [score(seat.entry) for seat in seats]
    order = sorted(range(len(seats)), key=lambda index: -scores[index])
    results = tuple(
        SeatResult("", Outcome(scores[index], order.index(index) + 1, finished=True))
        for index in range(len(seats))
    )
    record_result(lease, match, seats, MatchResult(1, 0.02, 0.0, "digest", results), b"replay")
    return match


def finish_all(score=lambda entry: entry.pk):
    while lease := leases.claim():
        advance_after(finish(lease, score))
    refresh_tables()
