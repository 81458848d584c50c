"""Decides when a timeout or an unexplained kill is the entrant's doing."""

import errno
import shutil
import tempfile
from collections.abc import Sequence

from django.db.models import Q

from competitions.matches.models import Match, MatchSeat, SeatResult
from simulation.errors import PlatformFault
from simulation.results import MatchResult
from simulation.seats.base import Seat, Verdict
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat

DOUBTFUL_VERDICTS = [str(verdict) for verdict in Verdict if verdict.may_be_our_fault]
# An entry that has failed both tries of this many ranked matches gets no more second chances.
HABIT = 3


class SecondChance(Exception):
    """The match must be played again before these seats are blamed."""

    def __init__(self, seats: Sequence[MatchSeat]) -> None:
        super().__init__()
        self.seats = seats


class KilledFromOutside(PlatformFault):
    """The machine, or somebody on it, ended a controller."""


def excuse_kills(sandboxes: Sequence[Seat], result: MatchResult) -> None:
    """A Python controller has no way to SIGKILL itself. A program has, so it is only doubted."""
    for sandbox, played in zip(sandboxes, result.results, strict=True):
        if played.verdict == Verdict.KILLED and isinstance(sandbox, SandboxedSeat):
            raise KilledFromOutside


def excuse_full_disk() -> None:
    """Call when a controller has failed: it may have been refused the scratch space it is due."""
    if shutil.disk_usage(tempfile.gettempdir()).free < Limits().scratch_bytes:
        raise OSError(errno.ENOSPC, "No room for a controller's scratch files")


def doubt(match: Match, seats: Sequence[MatchSeat], result: MatchResult) -> None:
    is_ranked = match.kind in (Match.Kind.RANKED, Match.Kind.REJUDGE)
    doubted = [
        seat
        for seat, played in zip(seats, result.results, strict=True)
        if played.verdict in (DOUBTFUL_VERDICTS if is_ranked else [Verdict.KILLED])
        and not seat.had_second_chance
        and not (is_ranked and _fails_by_habit(match, seat))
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
