"""Pausing, resuming and cancelling a stage. Doing one twice is the same as doing it once."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked_stage
from competitions.contests.models import Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import why_not_cancel
from competitions.errors import Refused
from competitions.matches.models import UNFINISHED
from competitions.matches.waking import wake_a_worker
from competitions.matches.withdrawal import set_aside


@transaction.atomic
def pause_stage(*, actor: User, stage: Stage) -> None:
    """No more of its matches start. Those that are being played finish, and count."""
    require(can_manage(actor, stage.competition))
    stage = locked_stage(stage)
    if _switch(stage, Stage.State.PAUSED):
        # On the matches' own rows, so that a claim comes wholly before the pause or fails.
        stage.matches.filter(state__in=UNFINISHED).update(is_paused=True)
        audit.record(actor, stage.competition, f"Paused {stage}")


@transaction.atomic
def resume_stage(*, actor: User, stage: Stage) -> None:
    require(can_manage(actor, stage.competition))
    stage = locked_stage(stage)
    if _switch(stage, Stage.State.RUNNING):
        stage.matches.filter(is_paused=True).update(is_paused=False)
        wake_a_worker()
        audit.record(actor, stage.competition, f"Resumed {stage}")


@transaction.atomic
def cancel_stage(*, actor: User, stage: Stage, reason: str) -> None:
    """Nothing that it has played counts any more, and it waits to be run again."""
    require(can_manage(actor, stage.competition))
    reason = audit.clean_reason(reason)
    stage = locked_stage(stage)
    if stage.state == Stage.State.WAITING:
        return
    if obstacle := why_not_cancel(stage):
        raise Refused(obstacle)
    set_aside(stage, f"This match does not count: {stage} was cancelled.")
    stage.state, stage.is_broadcast = Stage.State.WAITING, False
    stage.field, stage.table = [], None
    stage.started_at = stage.finished_at = None
    stage.save()
    audit.record(actor, stage.competition, f"Cancelled {stage}", reason)


def _switch(stage: Stage, state: Stage.State) -> bool:
    """False if it is in that state already."""
    if not stage.is_under_way:
        raise Refused(f"{stage} is not under way.")
    return bool(Stage.objects.filter(pk=stage.pk).exclude(state=state).update(state=state))
