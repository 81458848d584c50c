"""Pausing, resuming, ending and cancelling a stage. Doing one twice changes nothing more."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked_stage
from competitions.contests.models import Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.progress import advance
from competitions.contests.selectors import why_not_cancel
from competitions.errors import Refused
from competitions.matches.models import UNFINISHED
from competitions.matches.waking import wake_a_worker
from competitions.matches.withdrawal import cancel_unfinished, detach, set_aside
from simulation.scoring.attendance import Attendance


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
    stage.field, stage.venue_ids, stage.bracket, stage.turnover = [], [], [], {}
    stage.table, stage.draw, stage.is_resting = None, None, False
    if stage.starts_at and stage.starts_at <= timezone.now():
        stage.starts_at = None  # or it would start again at once
    stage.started_at = stage.finished_at = None
    stage.save()
    audit.record(actor, stage.competition, f"Cancelled {stage}", reason)


def end_ladder(*, actor: User, stage: Stage, reason: str = "") -> None:
    """Its ratings stand as they are after its last whole round."""
    require(can_manage(actor, stage.competition))
    reason = audit.clean_reason(reason, required=False)
    with transaction.atomic():
        stage = locked_stage(stage)
        if not (stage.kind.is_continuous and stage.started_at):
            raise Refused("Only a ladder that has started can be ended.")
        if stage.is_under_way and stage.attendance.round_limit is None:
            stage.attendance = _without_unfinished_round(stage)
            stage.state, stage.revision = Stage.State.RUNNING, stage.revision + 1
            stage.save(update_fields=["turnover", "state", "revision"])
            audit.record(actor, stage.competition, f"Ended {stage}", reason)
    advance(stage)


def _without_unfinished_round(stage: Stage) -> Attendance:
    """Part of a round would favour those whose matches happened to come first."""
    changes = stage.attendance.changes
    last = stage.matches.aggregate(last=Max("round", default=-1))["last"]
    matches = stage.matches.filter(round=last)
    if not matches.filter(state__in=UNFINISHED).exists():
        return Attendance(changes, round_limit=last + 1)
    cancel_unfinished(matches)
    detach(matches, is_paused=False, note=f"This match does not count: {stage} ended in its round.")
    return Attendance(tuple(change for change in changes if change.round < last), round_limit=last)


def _switch(stage: Stage, state: Stage.State) -> bool:
    """False if it is in that state already."""
    if not stage.is_under_way:
        raise Refused(f"{stage} is not under way.")
    return bool(Stage.objects.filter(pk=stage.pk).exclude(state=state).update(state=state))
