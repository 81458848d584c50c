"""Decides when a timeout or an unexplained kill is the entrant's doing."""

from collections.abc import Sequence

from django.db.models import Q

from competitions.matches.models import Match, MatchSeat, SeatResult
from simulation.results import MatchResult
from simulation.seats.base import Verdict

DOUBTFUL_VERDICTS = [str(verdict) for verdict in Verdict if verdict.may_be_our_fault]
# An entry that has failed both tries of this many ranked matches gets no more second chances.
HABIT = 3


class SecondChance(Exception):
    """The match must be played again before these seats are blamed."""

    def __init__(self, seats: Sequence[MatchSeat]) -> None:
        super().__init__()
        self.seats = seats


def doubt(match: Match, seats: Sequence[MatchSeat], result: MatchResult) -> None:
    if match.kind not in (Match.Kind.RANKED, Match.Kind.REJUDGE):
        return
    doubted = [
        seat
        for seat, played in zip(seats, result.results, strict=True)
        if played.verdict in DOUBTFUL_VERDICTS
        and not seat.had_second_chance
        and not _fails_by_habit(match, seat)
    ]
    if doubted:
        raise SecondChance(doubted)


def _fails_by_habit(match: Match, seat: MatchSeat) -> bool:
    """Results that do not count are no evidence, and a rejudge starts with a clean record."""
    if match.kind == Match.Kind.REJUDGE:
        comparable = Q(seat__match__rejudge=match.rejudge_id)
    else:
        comparable = Q(seat__match__stage__isnull=False)
    confirmed = SeatResult.objects.filter(
        comparable,
        seat__entry=seat.entry_id,
        seat__had_second_chance=True,
        verdict__in=DOUBTFUL_VERDICTS,
    )
    return confirmed.count() >= HABIT
