"""Venues as pictures and figures. A venue never changes, and reading one takes longer than a
page may, so both are kept."""

from io import BytesIO

from django.core.cache import cache

from competitions.contests.models import Venue
from competitions.contests.permissions import User, can_see_venue, require
from simulation.discipline import Json
from simulation.registry import get_discipline

PICTURE_PX = (640, 640)


def venue_png(user: User, venue: Venue) -> bytes:
    require(can_see_venue(user, venue))

    def draw() -> bytes:
        picture = get_discipline(venue.competition.discipline).venue_picture(venue.load())
        picture.thumbnail(PICTURE_PX)
        png = BytesIO()
        picture.save(png, "PNG")
        return png.getvalue()

    return cache.get_or_set(f"venue-picture/{venue.pk}", draw, timeout=None) or b""


def venue_facts(user: User, venue: Venue) -> Json:
    require(can_see_venue(user, venue))

    def read() -> Json:
        return get_discipline(venue.competition.discipline).venue_facts(venue.load())

    return cache.get_or_set(f"venue-facts/{venue.pk}", read, timeout=None) or {}
