"""How long a replay is kept. `expiry` deletes those whose time is up."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Q
from django.utils import timezone

from competitions.matches.models import Match, Result

EXPIRING_KINDS = (Match.Kind.CHECK, Match.Kind.PRACTICE, Match.Kind.TRIAL)
EXPIRED = "This practice replay has expired, as nobody had opened it for long. Its result stays."
RENEWED_EVERY = timedelta(hours=1)  # at most, so that a crowd of viewers writes nothing


def lifetime() -> timedelta | None:
    days = settings.PRACTICE_REPLAY_DAYS
    return timedelta(days=days) if days else None


def expires_at(match: Match, result: Result) -> datetime | None:
    """At the earliest. None if it never will, or has."""
    period, since = lifetime(), result.replay_wanted_at
    return since + period if period and since and match.kind in EXPIRING_KINDS else None


def has_expired() -> Q:
    """As a filter of matches."""
    return Q(pk__in=Result.objects.filter(replay="").values("match"))


def renew_overdue() -> None:
    """After a restore: an old backup's replays must not go before anybody can open them."""
    if period := lifetime():
        now = timezone.now()
        Result.objects.filter(replay_wanted_at__lt=now - period).update(replay_wanted_at=now)


def renew(results: Iterable[Result]) -> None:
    """Somebody has opened these replays. That is how a link that is still followed stays alive."""
    now = timezone.now()
    ids = [r.pk for r in results if r.replay_wanted_at and r.replay_wanted_at < now - RENEWED_EVERY]
    if ids:
        with suppress(DatabaseError):  # a full disk must not stop anybody from watching
            Result.objects.filter(pk__in=ids).exclude(replay="").update(replay_wanted_at=now)
