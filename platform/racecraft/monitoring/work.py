"""The whole site's work in numbers. Nothing here names a competition, a team or a match."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Min, Sum
from django.utils import timezone

from competitions.matches import leases
from competitions.matches.bookkeeping import COUNTS, this_minute
from competitions.matches.models import Match, Tally

MINUTES_SHOWN = 60
CLASS_TITLES = {
    Match.Priority.CHECK: "Checks of uploads",
    Match.Priority.AWAITED: "About to be watched",
    Match.Priority.RANKED: "Ranked",
    Match.Priority.PRACTICE: "Practice",
    Match.Priority.BASELINE_PRACTICE: "Ladders, rehearsals, baselines",
}


@dataclass(frozen=True)
class QueueClass:
    name: str
    title: str
    waiting: int
    running: int
    oldest_wait_s: float  # since the first of the waiting ones was planned; 0 if none waits
    note: str  # why that one waits, where that is more than the queue


@dataclass(frozen=True)
class Queue:
    classes: list[QueueClass]  # in the order in which workers take them
    paused: int
    given_up: int  # set aside after too many faults

    @property
    def waiting(self) -> int:
        return sum(each.waiting for each in self.classes)

    @property
    def running(self) -> int:
        return sum(each.running for each in self.classes)


@dataclass(frozen=True)
class Minute:
    start: datetime
    matches: int = 0
    seconds: float = 0
    faults: int = 0


def queue() -> Queue:
    queued = Match.objects.filter(state=Match.State.QUEUED)
    running = dict(leases.running().values_list("priority").annotate(Count("pk")))
    classes = []
    for priority in Match.Priority:
        # The queue's index has ids but no times, and the lowest id is the oldest.
        in_line = queued.filter(is_paused=False, priority=priority)
        found = in_line.aggregate(count=Count("pk"), first=Min("pk"))
        oldest = Match.objects.filter(pk=found["first"]).values_list("created_at", "note")
        since, note = oldest.first() or (None, "")
        wait_s = max((timezone.now() - since).total_seconds(), 0) if since else 0
        name, title = priority.name.lower(), CLASS_TITLES[priority]
        counts = found["count"], running.get(priority, 0)
        classes.append(QueueClass(name, title, *counts, wait_s, note))
    given_up = Match.objects.filter(state=Match.State.PLATFORM_FAULT)
    return Queue(classes, queued.filter(is_paused=True).count(), given_up.count())


def last_minutes() -> list[Minute]:
    """The oldest first. The last is still under way."""
    now = this_minute()
    starts = [now - timedelta(minutes=ago) for ago in reversed(range(MINUTES_SHOWN))]
    rows = Tally.objects.filter(minute__gte=starts[0]).values_list("minute")
    found = {row[0]: Minute(*row) for row in rows.annotate(*map(Sum, COUNTS))}
    return [found.get(start, Minute(start)) for start in starts]


def totals() -> dict[str, float]:
    return Tally.objects.aggregate(**{name: Sum(name, default=0) for name in COUNTS})
