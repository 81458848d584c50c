"""How often a team may upload: the organizer's quotas, and the site's own guard against floods."""

import math
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import User
from competitions.contests.selectors import entrant_of
from competitions.contests.zones import written
from competitions.entries.models import Entry
from competitions.errors import TooManyUploads
from competitions.matches.models import Match, MatchSeat
from simulation.names import counted

MAX_PENDING_CHECKS = 5
MAX_UPLOADS_PER_HOUR = 60
MAX_FAILURES_PER_HOUR = 20
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Quota:
    """A limit that is not set is None, and so is what is left of it."""

    per_day: int | None
    left_today: int | None
    resets_at: datetime  # the next midnight on the competition's clocks
    in_total: int | None
    left_in_total: int | None
    extra: int  # what is left of the tries granted to this team, each good beyond either limit
    time_zone: str

    @classmethod
    def of(
        cls, competition: Competition, entrant: Entrant | None, at: datetime | None = None
    ) -> Self:
        zone = ZoneInfo(competition.time_zone)
        day = (at or timezone.now()).astimezone(zone).date()
        began, ends = (datetime.combine(day + timedelta(n), time(), zone) for n in (0, 1))
        regular = Q(is_extra_try=False)
        used = _tries_of(entrant).aggregate(
            today=Count("pk", filter=regular & Q(created_at__gte=began, created_at__lt=ends)),
            total=Count("pk", filter=regular),
            extra=Count("pk", filter=~regular),
        )

        def left(limit: int | None, count: int) -> int | None:
            return None if limit is None else max(limit - count, 0)

        return cls(
            per_day=competition.uploads_per_day,
            left_today=left(competition.uploads_per_day, used["today"]),
            resets_at=ends,
            in_total=competition.uploads_in_total,
            left_in_total=left(competition.uploads_in_total, used["total"]),
            extra=max(entrant.extra_tries - used["extra"], 0) if entrant else 0,
            time_zone=competition.time_zone,
        )

    @property
    def left(self) -> int | None:
        """How many uploads the team could make now."""
        limits = [left for left in (self.left_today, self.left_in_total) if left is not None]
        return min(limits) + self.extra if limits else None

    @property
    def needs_extra_try(self) -> bool:
        return 0 in (self.left_today, self.left_in_total)

    @property
    def refusal(self) -> str:
        if self.left != 0:
            return ""
        if self.left_in_total == 0:
            return (
                f"Your team has used its quota of {counted(self.in_total or 0, 'upload')} in "
                "total. An organizer can grant extra tries."
            )
        return (
            f"Your team has used its quota of {counted(self.per_day or 0, 'upload')} a day. "
            f"It resets on {written(self.resets_at, self.time_zone)}."
        )


def quota_for(user: User, competition: Competition) -> Quota:
    return Quota.of(competition, entrant_of(user, competition))


def refuse_flood(entrant: Entrant) -> None:
    pending = _tries_of(entrant).filter(status=Entry.Status.CHECKING)
    if pending.count() >= MAX_PENDING_CHECKS:
        raise TooManyUploads(
            f"{MAX_PENDING_CHECKS} of your uploads are still being checked. "
            "Wait for a verdict, then upload again."
        )
    refuse_past(
        MAX_FAILURES_PER_HOUR,
        entrant.entries.filter(status=Entry.Status.REJECTED),
        f"{MAX_FAILURES_PER_HOUR} of your uploads have failed their check within an hour. "
        "`racecraft practice` gives the same verdicts on your own machine.",
    )
    refuse_past(
        MAX_UPLOADS_PER_HOUR,
        entrant.entries.all(),
        f"A team may upload {MAX_UPLOADS_PER_HOUR} times an hour.",
    )


def refuse_past(per_hour: int, earlier: QuerySet[Entry] | QuerySet[Match], rule: str) -> None:
    """Refuse one more if `per_hour` of the `earlier` ones were made in the last hour."""
    times = earlier.order_by("-created_at").values_list("created_at", flat=True)
    for oldest in times[per_hour - 1 : per_hour]:
        minutes = math.ceil((oldest + HOUR - timezone.now()).total_seconds() / 60)
        if minutes > 0:
            raise TooManyUploads(f"{rule} Try again in {minutes} min.")


def _tries_of(entrant: Entrant | None) -> QuerySet[Entry]:
    """An upload holds a try while it is checked. It gives it back if it fails, or if we do."""
    if not entrant:
        return Entry.objects.none()
    our_failure = MatchSeat.objects.filter(
        entry=OuterRef("pk"), match__state__in=[Match.State.PLATFORM_FAULT, Match.State.CANCELLED]
    )
    is_waiting = Q(status=Entry.Status.CHECKING) & ~Exists(our_failure)
    return entrant.entries.filter(Q(status=Entry.Status.READY) | is_waiting)
