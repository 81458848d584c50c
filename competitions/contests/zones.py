"""A competition's time zone, and moments as its clocks show them."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import dateformat, timezone

from competitions.errors import Refused

ANYWHERE_ON_EARTH = "Etc/GMT+12"  # UTC-12: the database's signs are the other way round
YEARS = range(2000, 2101)


@cache
def zone_names() -> tuple[str, ...]:
    """Those worth choosing from: places, without the fixed offsets and their misleading signs."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc"))
    return ("UTC", ANYWHERE_ON_EARTH, *sorted(places))


def zone_label(zone: str) -> str:
    return "Anywhere on Earth" if zone == ANYWHERE_ON_EARTH else zone.replace("_", " ")


def written(moment: datetime, zone: str) -> str:
    """Such as "3 May 2027, 23:59 Europe/Berlin"."""
    shown = dateformat.format(moment.astimezone(ZoneInfo(zone)), "j M Y, H:i")
    return f"{shown} {zone_label(zone)}"


def moment_at(local: datetime, zone: str) -> datetime:
    """The one moment at which the zone's clocks show this naive time."""
    check_year(local)
    first, second = (local.replace(tzinfo=ZoneInfo(zone), fold=fold) for fold in (0, 1))
    shift = first.timestamp() - second.timestamp()
    where = f"{dateformat.format(local, 'H:i')} on {dateformat.format(local, 'j M Y')}"
    if shift:
        cause = "does not exist" if shift > 0 else "comes twice"
        raise Refused(
            f"{where} {cause} in {zone_label(zone)}, because the clocks go "
            f"{'forward' if shift > 0 else 'back'} then. Choose an earlier or a later time."
        )
    return first


def check_year(moment: datetime, field: str | None = None) -> None:
    """A slip in the year would otherwise close a competition on the spot, or overflow."""
    if moment.year not in YEARS:
        raise Refused(f"Give a year from {YEARS[0]} to {YEARS[-1]}.", field=field)


def check_moment(moment: datetime, *, field: str) -> None:
    check_year(moment, field)
    if moment.tzinfo is None:
        raise Refused("Give the time with its offset, such as 2030-05-31T23:59+02:00.", field=field)


def require_future(moment: datetime, zone: str, *, field: str) -> None:
    if moment <= timezone.now():
        raise Refused(f"{written(moment, zone)} has passed. Choose a time to come.", field=field)
