"""What an organizer may know of the whole site's work: its numbers, but not whose they are."""

from dataclasses import dataclass
from datetime import datetime

from competitions.contests import permissions
from competitions.contests.permissions import User
from competitions.matches.models import Fault
from competitions.matches.queue import WorkerView, worker_views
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
    minutes: list[work.Minute] | None


def overview_for(user: User) -> Overview:
    permissions.require(permissions.can_create_competition(user))
    frozen = permissions.joined_by(user).exclude(frozen_at=None)
    if frozen.exclude(pk__in=permissions.managed_by(user)).exists():
        return Overview(worker_views(), _faults(user), None, None)
    return Overview(worker_views(), _faults(user), work.queue(), work.last_minutes())


def _faults(user: User) -> list[FaultView]:
    faults = list(Fault.objects.order_by("-pk")[:FAULTS_SHOWN])
    seen = permissions.matches_seen(user, permissions.managed_by(user))
    own = seen.filter(pk__in=[fault.match_id for fault in faults])
    known = {pk: more for pk, *more in own.values_list("pk", "competition__slug", "state")}
    views = []
    for fault in faults:
        pk = fault.match_id
        whose = (pk, fault.attempt, *known[pk]) if pk in known else ()
        views.append(FaultView(fault.created_at, fault.worker, fault.reason, *whose))
    return views
