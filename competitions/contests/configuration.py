"""A competition's settings: checking them, and what follows from changing them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.prose import clean_markdown
from competitions.contests.zones import (
    check_moment,
    require_future,
    written,
    zone_label,
    zone_names,
)
from competitions.entries.closing import reopen_entries
from competitions.entries.counting import recount
from competitions.entries.windows import why_not_reopen
from competitions.errors import Refused
from simulation.names import one_line

# Each with its name in the audit log.
SETTINGS = {
    "title": "the title",
    "description": "the description",
    "rules": "the rules",
    "visibility": "the visibility",
    "time_zone": "the time zone",
    "opens_at": "the opening time",
    "closes_at": "the closing time",
    "uploads_per_day": "the tries a day",
    "uploads_in_total": "the tries in total",
    "max_team_size": "the team size",
    "counting": "the version that counts",
    "practice_stays_open": "practice after closing",
}
MARKDOWN = ("description", "rules")
_OPTIONAL = ("opens_at", "closes_at", "uploads_per_day", "uploads_in_total")
MOST = {"uploads_per_day": 1000, "uploads_in_total": 100_000, "max_team_size": 100}


def change_settings(*, actor: User, competition: Competition, **settings: Any) -> list[str]:
    """Takes any of `SETTINGS`, and gives the names of those that changed."""
    require(can_manage(actor, competition))
    settings = _cleaned(settings)
    with transaction.atomic():
        current = locked(competition)
        before = {name: _shown(current, name) for name in settings}
        changed = _assign(current, settings)
        current.save(update_fields=changed)
        for name in changed:
            values = "" if name in MARKDOWN else f" from {before[name]} to {_shown(current, name)}"
            audit.record(actor, current, f"Changed {SETTINGS[name]}{values}")
        if "closes_at" in changed and current.closed_at:
            _reopen(actor, current)
        if "counting" in changed:
            recount(current)
    competition.refresh_from_db()
    return changed


def configure(competition: Competition, settings: Mapping[str, Any]) -> None:
    """Give settings to a competition that is not yet saved, and check all of it."""
    _assign(competition, _cleaned(settings))


def _cleaned(settings: Mapping[str, Any]) -> dict[str, Any]:
    cleaned = dict(settings)
    for name, value in settings.items():
        if name not in SETTINGS:
            raise Refused(f"There is no setting {name!r}. Choose from: {', '.join(SETTINGS)}.")
        if value is None:
            if name not in _OPTIONAL:
                raise Refused("This cannot be left empty.", field=name)
        elif name == "title":
            cleaned[name] = one_line(value)
        elif name in MARKDOWN:
            cleaned[name] = clean_markdown(value, field=name)
        elif name in MOST and not 1 <= value <= MOST[name]:
            raise Refused(f"Give a number from 1 to {MOST[name]:,}.", field=name)
        elif name == "time_zone" and value not in zone_names():
            raise Refused("Choose a time zone such as UTC or Europe/Berlin.", field=name)
        elif isinstance(value, datetime):
            check_moment(value, field=name)
    return cleaned


def _assign(competition: Competition, settings: Mapping[str, Any]) -> list[str]:
    changed = [name for name, value in settings.items() if getattr(competition, name) != value]
    for name in changed:
        setattr(competition, name, settings[name])
    checked = {"slug", *SETTINGS}
    try:
        competition.clean_fields({field.name for field in Competition._meta.fields} - checked)
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refused(messages[0], field=field) from error
    _check_times(competition, changed)
    return changed


def _check_times(competition: Competition, changed: list[str]) -> None:
    opens_at, closes_at = competition.opens_at, competition.closes_at
    if opens_at and closes_at and closes_at <= opens_at:
        raise Refused("Entries must close after they open.", field="closes_at")
    if "closes_at" in changed and closes_at:
        require_future(closes_at, competition.time_zone, field="closes_at")


def _reopen(actor: User, competition: Competition) -> None:
    if reason := why_not_reopen(competition):
        raise Refused(f"Entries have closed for good. {reason}", field="closes_at")
    reopen_entries(actor=actor, competition=competition)


def _shown(competition: Competition, name: str) -> str:
    value = getattr(competition, name)
    if isinstance(value, datetime):
        return written(value, competition.time_zone)
    if isinstance(value, bool):
        return "on" if value else "off"
    if name == "time_zone":
        return zone_label(value)
    return "none" if value is None else str(value)
