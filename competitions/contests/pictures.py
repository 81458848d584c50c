"""Venues as pictures and figures. A venue never changes, and reading one takes longer than a
page may, so both are kept."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import TypeVar, cast
from urllib.parse import urlencode

from django.core.cache import cache

from competitions.contests.models import Stage, Venue
from competitions.contests.permissions import User, can_see_venue, require
from simulation.discipline import Json
from simulation.registry import get_discipline

PICTURE_PX = (640, 640)

T = TypeVar("T")


def venue_png(user: User, venue: Venue) -> bytes:
    require(can_see_venue(user, venue))

    def draw() -> bytes:
        picture = get_discipline(venue.competition.discipline).venue_picture(venue.load())
        picture.thumbnail(PICTURE_PX)
        png = BytesIO()
        picture.save(png, "PNG")
        return png.getvalue()

    return remembered(venue, "picture", draw)


def venue_facts(user: User, venue: Venue, players: Sequence[Stage]) -> Json:
    """Under the rules of the first of the stages that play it."""
    require(can_see_venue(user, venue))
    discipline = get_discipline(venue.competition.discipline)
    rules = discipline.rules(players[0].spec.rules if players else {})
    what = f"facts/{urlencode(rules)}"
    return remembered(venue, what, lambda: discipline.venue_facts(venue.load(), rules))


def remembered(venue: Venue, what: str, make: Callable[[], T]) -> T:
    # The moment tells a venue from a later one with its id, as after a restored backup.
    key = f"venue/{venue.competition.created_at.timestamp()}/{venue.pk}/{what}"
    return cast(T, cache.get_or_set(key, make, timeout=None))
