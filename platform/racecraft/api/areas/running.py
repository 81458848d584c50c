"""The steps by which organizers run a competition. Taking one twice changes nothing more."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from ninja import Field, Query, Schema

from competitions.contests import audit, interruptions, services
from competitions.contests.models import Stage
from competitions.contests.selectors import Progress
from competitions.entries import closing
from competitions.matches.queue import WorkerView, worker_views
from competitions.matches.services import retry_faulted
from competitions.standings import services as boards
from racecraft.api.access import ApiRequest
from racecraft.api.areas.competitions import CompetitionOut
from racecraft.api.areas.stages import StageOut
from racecraft.api.calls import (
    COMPETITION,
    NO_REASON,
    STAGE,
    Area,
    CountOut,
    In,
    OptionalReasonIn,
    Page,
    Paging,
    ReasonIn,
)
from racecraft.api.lookups import managed_at, stage_in
from racecraft.pages.steps import Situation, StageStep, situation_of

router = Area("Running a competition")


class StageStepOut(Schema):
    key: str = Field(validation_alias="stage.key")
    progress: Progress
    obstacle: str = Field(description="Why it cannot start now.")
    can_cancel: bool
    cautions: list[str]


class SituationOut(Schema):
    next_step: str = Field(description="`close`, `stages/KEY`, `release`, `publish`, or empty.")
    ready_entrants: int
    checking: int
    faulted: int = Field(description="Matches that ended in a platform fault.")
    fault_note: str
    can_reopen: bool
    can_release: bool
    is_published: bool = Field(description="Publishing now would add nothing.")
    rejudge: int | None = Field(None, validation_alias="rejudge.pk", description="The open one.")
    stages: list[StageStepOut]

    @staticmethod
    def resolve_next_step(situation: Situation) -> str:
        step = situation.next_step
        return f"stages/{step.stage.key}" if isinstance(step, StageStep) else step


class EventOut(Schema):
    actor: str = Field(description="Empty for a step that the site took by itself.")
    action: str
    reason: str
    created_at: datetime


class ConfirmIn(In):
    confirm: Literal[True] = Field(description="The hidden venues become public, for good.")


def _on_competition(step: Callable[..., object], request: ApiRequest, slug: str) -> object:
    competition = managed_at(request, slug)
    step(actor=request.auth, competition=competition)
    competition.refresh_from_db()
    return competition


def _on_stage(
    step: Callable[..., object], request: ApiRequest, slug: str, key: str, **more: object
) -> Stage:
    competition = managed_at(request, slug)
    step(actor=request.auth, stage=stage_in(competition, key), **more)
    return stage_in(competition, key)


@router.get(f"{COMPETITION}/control", response=SituationOut)
def get_situation(request: ApiRequest, slug: str) -> object:
    """Where it stands, and which step comes next. All calls here are for its organizers."""
    return situation_of(request.auth, managed_at(request, slug))


@router.post(f"{COMPETITION}/close", response=CompetitionOut)
def close_entries(request: ApiRequest, slug: str) -> object:
    """Pin the version of each team that counts."""
    return _on_competition(closing.close_entries, request, slug)


@router.post(f"{COMPETITION}/reopen", response=CompetitionOut)
def reopen_entries(request: ApiRequest, slug: str) -> object:
    """Until a ranked stage has started or the hidden venues are released."""
    return _on_competition(closing.reopen_entries, request, slug)


@router.post(f"{COMPETITION}/release", response=CompetitionOut)
def release_venues(request: ApiRequest, slug: str, body: ConfirmIn) -> object:
    """Show everybody the hidden venues and their matches. It cannot be undone."""
    return _on_competition(services.release_venues, request, slug)


@router.post(f"{COMPETITION}/freeze", response=CompetitionOut)
def freeze_board(request: ApiRequest, slug: str) -> object:
    """Stop the live tables, and hide what other teams do next, for all but the organizers."""
    return _on_competition(boards.freeze, request, slug)


@router.post(f"{COMPETITION}/unfreeze", response=CompetitionOut)
def unfreeze_board(request: ApiRequest, slug: str) -> object:
    """Show all that has happened since the freeze."""
    return _on_competition(boards.unfreeze, request, slug)


@router.post(f"{COMPETITION}/retry", response=CountOut)
def retry_faults(request: ApiRequest, slug: str) -> object:
    """Queue again the matches that ended in a platform fault."""
    return {"count": retry_faulted(actor=request.auth, competition=managed_at(request, slug))}


@router.post(f"{STAGE}/run", response=StageOut)
def run_stage(request: ApiRequest, slug: str, key: str) -> object:
    """Start it now. Its hidden venues stay hidden."""
    return _on_stage(services.run_stage, request, slug, key)


@router.post(f"{STAGE}/broadcast", response=StageOut)
def broadcast_stage(request: ApiRequest, slug: str, key: str, body: ConfirmIn) -> object:
    """Start it now and air it to everybody, which releases the hidden venues."""
    return _on_stage(services.run_stage, request, slug, key, broadcast=True)


@router.post(f"{STAGE}/pause", response=StageOut)
def pause_stage(request: ApiRequest, slug: str, key: str) -> object:
    """No more of its matches start. Those that are being played finish, and count."""
    return _on_stage(interruptions.pause_stage, request, slug, key)


@router.post(f"{STAGE}/resume", response=StageOut)
def resume_stage(request: ApiRequest, slug: str, key: str) -> object:
    """Go on after a pause."""
    return _on_stage(interruptions.resume_stage, request, slug, key)


@router.post(f"{STAGE}/end", response=StageOut)
def end_ladder(
    request: ApiRequest, slug: str, key: str, body: OptionalReasonIn = NO_REASON
) -> object:
    """Its ratings stand as they are after its last whole round."""
    return _on_stage(interruptions.end_ladder, request, slug, key, reason=body.reason)


@router.post(f"{STAGE}/cancel", response=StageOut)
def cancel_stage(request: ApiRequest, slug: str, key: str, body: ReasonIn) -> object:
    """Nothing that it has played counts any more, and it waits to be run again."""
    return _on_stage(interruptions.cancel_stage, request, slug, key, reason=body.reason)


@router.get(f"{COMPETITION}/log", response=Page[EventOut])
def list_audit_events(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Who did what, and why. Newest first."""
    return paging.of(audit.events_for(request.auth, managed_at(request, slug)))


@router.get(f"{COMPETITION}/workers", response=Page[WorkerView])
def list_workers(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """The site's workers that are alive, with the software that each runs."""
    managed_at(request, slug)
    return paging.of(worker_views())
