"""Leads from a page to the viewer's telemetry, and to the tick of a failure."""

from collections.abc import Sequence

from django import template
from django.urls import reverse
from django.utils.http import urlencode

from competitions.contests.permissions import User
from competitions.matches.ghosts import run_names
from competitions.matches.selectors import MatchView, SeatView
from competitions.matches.telemetry import private_seats
from simulation.discipline import Json

register = template.Library()


@register.simple_tag
def telemetry_of(user: User, match: MatchView) -> list[Json]:
    """For viewer/shell.html. The user's own seats come first."""
    seats = sorted(private_seats(user, match), key=lambda seat: not seat.is_own)
    return [_source(seat.index, seat.entrant, match.pk, seat.index) for seat in seats]


@register.simple_tag
def telemetry_of_ghosts(runs: Sequence[MatchView], manages: bool) -> list[Json]:
    named = enumerate(zip(run_names(runs), runs, strict=True))
    return [
        _source(row, name, run.pk, 0)
        for row, (name, run) in named
        if manages or run.seats[0].is_own
    ]


@register.filter
def verdict_address(match: MatchView, seat: SeatView | None) -> str:
    """The viewer at the tick on which the seat stopped; empty if that is not known."""
    if not (seat and match.has_replay) or seat.failed_at_tick is None:
        return ""
    address = match.get_absolute_url()
    moment = urlencode({"tick": seat.failed_at_tick, "seat": seat.index})
    return f"{address}{'&' if '?' in address else '?'}{moment}"


def _source(row: int, name: str, match_id: int, seat: int) -> Json:
    about = reverse("match_telemetry", args=[match_id, seat, "about"])
    return {"seat": row, "name": name, "url": about.removesuffix("about")}
