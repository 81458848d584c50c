"""The steps by which organizers run a competition. Taking one twice changes nothing more."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, Literal

from ninja import Field, Query, Schema

from competitions.contests import audit, interruptions, rejudging, services
from competitions.contests.models import Rejudge, Stage
from competitions.contests.selectors import Progress, stage_progress
from competitions.entries import closing
from competitions.matches.selectors import describe, visible_matches
from competitions.matches.services import retry_faulted
from competitions.standings.previews import Preview, preview_of
from racecraft.api.access import ApiRequest
from racecraft.api.areas.competitions import CompetitionOut
from racecraft.api.areas.matches import ListedMatchOut
from racecraft.api.areas.stages import StageOut
from racecraft.api.areas.standings import MoveOut
from racecraft.api.calls import COMPETITION, STAGE, Area, In, Page, PagePath, Paging, ReasonIn
from racecraft.api.lookups import found, managed_at, stage_in
from racecraft.pages.steps import Situation, StageStep, situation_of

router = Area("Running a competition")

REJUDGE = f"{COMPETITION}/rejudges/{{int:id}}"


class StageStepOut(Schema):
    key: str = Field(validation_alias="stage.key")
    progress: Progress
    obstacle: str = Field(description="Why it cannot start now.")
    can_cancel: bool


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


class PreviewOut(Schema):
    in_stage: list[MoveOut]
    overall: list[MoveOut] | None = Field(description="Null while no other stage has finished.")
    would_make_cut: list[str]
    would_miss_cut: list[str]


class RejudgeOut(Schema):
    id: int
    stage: str = Field(validation_alias="stage.key")
    state: Rejudge.State
    progress: Progress
    preview: PreviewOut | None = Field(description="While it is open and has been played whole.")
    page: PagePath

    @staticmethod
    def resolve_progress(rejudge: Rejudge) -> Progress:
        return stage_progress(rejudge)

    @staticmethod
    def resolve_preview(rejudge: Rejudge, context: dict[str, Any]) -> Preview | None:
        return preview_of(context["request"].auth, rejudge)


class RetriedOut(Schema):
    count: int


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


def _rejudge(request: ApiRequest, slug: str, id: int) -> Rejudge:
    rejudges = Rejudge.objects.filter(stage__competition=managed_at(request, slug))
    return found(rejudges.filter(pk=id).first(), f"rejudge {id} in {slug!r}")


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


@router.post(f"{COMPETITION}/retry", response=RetriedOut)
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


@router.post(f"{STAGE}/cancel", response=StageOut)
def cancel_stage(request: ApiRequest, slug: str, key: str, body: ReasonIn) -> object:
    """Nothing that it has played counts any more, and it waits to be run again."""
    return _on_stage(interruptions.cancel_stage, request, slug, key, reason=body.reason)


@router.post(f"{STAGE}/rejudge", response={201: RejudgeOut})
def start_rejudge(request: ApiRequest, slug: str, key: str) -> object:
    """Play a finished stage again, out of public sight. If one is open already, give that."""
    stage = stage_in(managed_at(request, slug), key)
    return rejudging.start_rejudge(actor=request.auth, stage=stage)


@router.get(REJUDGE, response=RejudgeOut)
def get_rejudge(request: ApiRequest, slug: str, id: int) -> object:
    """Its progress, and who would move if it were applied."""
    return _rejudge(request, slug, id)


@router.get(f"{REJUDGE}/matches", response=Page[ListedMatchOut])
def list_rejudged_matches(request: ApiRequest, slug: str, id: int, paging: Query[Paging]) -> object:
    """The copies that it plays."""
    matches = visible_matches(request.auth).filter(rejudge=_rejudge(request, slug, id))
    return paging.of(matches, partial(describe, request.auth))


@router.post(f"{REJUDGE}/apply", response=RejudgeOut)
def apply_rejudge(request: ApiRequest, slug: str, id: int, body: ReasonIn) -> object:
    """All its results become the stage's. The old matches keep theirs."""
    rejudging.apply_rejudge(actor=request.auth, rejudge=_rejudge(request, slug, id), **dict(body))
    return _rejudge(request, slug, id)


@router.post(f"{REJUDGE}/drop", response=RejudgeOut)
def drop_rejudge(
    request: ApiRequest,
    slug: str,
    id: int,
    body: ReasonIn = ReasonIn(reason=""),  # noqa: B008
) -> object:
    """None of its results will count."""
    rejudging.drop_rejudge(actor=request.auth, rejudge=_rejudge(request, slug, id), **dict(body))
    return _rejudge(request, slug, id)


@router.get(f"{COMPETITION}/log", response=Page[EventOut])
def list_audit_events(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """Who did what, and why. Newest first."""
    return paging.of(audit.events_for(request.auth, managed_at(request, slug)))
