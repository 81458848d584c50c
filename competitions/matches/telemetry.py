"""A seat's telemetry and its output by tick, for its team and the organizers."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.core.files.storage import default_storage
from pydantic_core import from_json, to_json

from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.matches.models import Match, SeatResult, TickOutput
from competitions.matches.selectors import MatchView, SeatView, describe_one, open_replay
from simulation.errors import BadInput
from simulation.replay import Replay
from simulation.seats.base import Printed
from simulation.seats.stamps import BEFORE_START
from simulation.telemetry.rerun import Rerun
from simulation.telemetry.seat import Telemetry

RERUNS_KEPT = 16  # in each web process
_UNSTAMPED = "[This result was stored without ticks. All that it printed follows.]\n"


def private_seats(user: User, match: MatchView) -> list[SeatView]:
    """Those whose telemetry the user may see."""
    if not match.can_watch:
        return []
    own = [seat for seat in match.seats if seat.is_own]
    if len(own) < len(match.seats) and can_manage(user, match.competition):
        return list(match.seats)
    return own


def seat_result(user: User, match: Match, seat: int) -> SeatResult | None:
    """None if there is no such seat, or until the match has finished."""
    view = describe_one(user, match)
    if not 0 <= seat < len(view.seats):
        return None
    require(view.seats[seat] in private_seats(user, view))
    rows = SeatResult.objects.filter(result__match=match, seat__index=seat)
    return rows.select_related("result__match", "seat").first() if view.has_result else None


def pack_printed(printed: Printed) -> bytes:
    return zlib.compress(to_json(printed))


def printed_in(row: SeatResult) -> Printed:
    if stored := TickOutput.objects.filter(seat_result=row).first():
        return tuple(map(tuple, from_json(zlib.decompress(stored.packed))))
    return ((BEFORE_START, _UNSTAMPED + row.output),) if row.output else ()


@contextmanager
def open_telemetry(user: User, row: SeatResult) -> Iterator[Telemetry]:
    """`row` is from `seat_result`."""
    file = open_replay(user, row.result.match)
    assert file, "a match with a result has a replay"
    try:
        with file, Replay(file) as replay:
            rerun = _rerun(row.result.replay, row.result.digest)
            yield Telemetry(replay, row.seat.index, printed_in(row), rerun)
    except BadInput as error:
        raise Refused(str(error)) from error


@lru_cache(maxsize=RERUNS_KEPT)
def _rerun(name: str, digest: str) -> Rerun:
    """The digest tells apart two files that have had one name."""
    with default_storage.open(name) as file, Replay(file) as replay:
        return Rerun(replay)
