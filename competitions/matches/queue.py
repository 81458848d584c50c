"""Reads of the queue: where a match stands in it, and who is there to play it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from competitions.entries.models import Entry
from competitions.matches import leases, presence
from competitions.matches.models import PENDING, UNFINISHED, Match
from competitions.shows.holds import hold_on

# How long a check may wait before it calls for more workers.
PATIENCE = timedelta(seconds=2)


@dataclass(frozen=True)
class Waiting:
    """It tells nothing of whose matches are ahead."""

    state: str
    # 1 is next. None unless it is in line, and while a frozen board hides how busy rivals are.
    place: int | None
    workers: int  # those alive that may play it
    note: str  # why it waits, where that is more than the queue


@dataclass(frozen=True)
class WorkerView:
    name: str
    versions: dict[str, str]
    last_seen: datetime
    only_checks: bool
    is_starting: bool
    is_busy: bool
    mismatched: list[str]  # the disciplines for which its engine is not the site's


def waiting_for(match: Match) -> Waiting | None:
    """None once it is over."""
    if match.state not in UNFINISHED:
        return None
    is_check = match.kind == Match.Kind.CHECK
    alive = list(presence.seen_workers() if is_check else presence.live_workers())
    discipline = match.competition.discipline
    wanted = presence.site_engines().get(discipline)
    able = [each for each in alive if wanted in (None, each.engines.get(discipline))]
    note = match.note
    if alive and not able:
        note = "The workers have another engine version than the site, and must be updated."
    elif match.is_paused:
        note = "An organizer has paused its stage."
    elif match.state == Match.State.QUEUED and presence.are_all_starting(able):
        note = presence.STARTING
    is_in_line = match.state == Match.State.QUEUED and not match.is_paused
    place = _place(match) if is_in_line and not match.competition.frozen_at else None
    return Waiting(match.state, place, len(able), note)


def waiting_for_entry(entry: Entry) -> Waiting | None:
    """That of the match which it is playing, or will play next."""
    unfinished = Match.objects.filter(seats__entry=entry, state__in=UNFINISHED)
    if entry.entrant.competition.frozen_at or hold_on(entry.entrant.competition):
        # That it has another ranked match to play can tell how the last one went.
        unfinished = unfinished.filter(team=entry.entrant_id)
    unfinished = unfinished.exclude(kind=Match.Kind.REJUDGE).select_related("competition")
    # "running" sorts after "queued", and that after "platform_fault".
    match = unfinished.order_by("-state", "is_paused", "priority", "turn", "pk").first()
    return waiting_for(match) if match else None


def worker_views() -> list[WorkerView]:
    """For organizers, since a worker's name is that of its machine."""
    busy = set(leases.running().values_list("worker", flat=True))
    wanted = presence.site_engines()
    return [
        WorkerView(
            name=worker.name,
            versions=worker.versions,
            last_seen=worker.last_seen,
            only_checks=worker.only_checks,
            is_starting=worker.is_starting,
            is_busy=worker.name in busy,
            mismatched=sorted(name for name, _ in wanted.items() - worker.engines.items()),
        )
        for worker in presence.seen_workers()
    ]


def has_work() -> bool:
    return Match.objects.filter(state__in=PENDING).exists()


def are_checks_waiting() -> bool:
    return leases.claimable_checks().filter(available_at__lt=timezone.now() - PATIENCE).exists()


def is_a_long_match_running() -> bool:
    return leases.running().filter(started_at__lt=timezone.now() - 2 * PATIENCE).exists()


def _place(match: Match) -> int:
    queued = Match.objects.filter(state=Match.State.QUEUED, is_paused=False)
    sooner = Q(turn__lt=match.turn) | Q(pk__lt=match.pk)
    peers = queued.filter(sooner, priority=match.priority, turn__lte=match.turn)
    return queued.filter(priority__lt=match.priority).count() + peers.count() + 1
