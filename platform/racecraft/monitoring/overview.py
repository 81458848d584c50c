"""What an organizer may know of the whole site's work: its numbers, but not whose they are."""

from dataclasses import dataclass, replace
from datetime import datetime

from competitions.contests import permissions
from competitions.contests.permissions import User
from competitions.matches.models import Fault
from competitions.matches.queue import WorkerView, worker_views
from competitions.shows.holds import holds_in
from racecraft.monitoring import work

FAULTS_SHOWN = 20


@dataclass(frozen=True)
class FaultView:
    at: datetime
    worker: str
    reason: str
    # Only for a match of the reader's own competitions:
    match: int | None = None
    attempt: int | None = None
    competition: str | None = None  # its slug
    state: str | None = None  # by now


@dataclass(frozen=True)
class Overview:
    workers: list[WorkerView]
    faults: list[FaultView]  # the newest first
    # None while the reader competes under a freeze, which hides how busy rivals are.
    queue: work.Queue | None
    # Also None while a show holds their results: the number of matches tells how a tie went.
    minutes: list[work.Minute] | None


def overview_for(user: User) -> Overview:
    permissions.require(permissions.can_create_competition(user))
    managed, joined = permissions.managed_by(user), permissions.joined_by(user)
    is_frozen = joined.exclude(frozen_at=None).exclude(pk__in=managed).exists()
    is_held = bool(holds_in(managed | joined))
    return Overview(
        workers=worker_views(),
        faults=_faults(user),
        queue=None if is_frozen else work.queue(),
        minutes=None if is_frozen or is_held else work.last_minutes(),
    )


def _faults(user: User) -> list[FaultView]:
    faults = list(Fault.objects.order_by("-pk")[:FAULTS_SHOWN])
    seen = permissions.matches_seen(user, permissions.managed_by(user))
    own = seen.filter(pk__in=[fault.match_id for fault in faults])
    known = {row[0]: row for row in own.values_list("pk", "competition__slug", "state")}
    views = []
    for fault in faults:
        view = FaultView(fault.created_at, fault.worker, fault.reason)
        if fault.match_id in known:
            pk, slug, state = known[fault.match_id]
            view = replace(view, match=pk, attempt=fault.attempt, competition=slug, state=state)
        views.append(view)
    return views
