"""Plays a finished stage again out of public sight, then takes all its results or none."""

from django.db import transaction
from django.db.models.functions import Substr

from competitions.contests import audit
from competitions.contests.locks import locked_stage
from competitions.contests.models import Rejudge, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import open_rejudge, why_not_rejudge
from competitions.errors import Refused
from competitions.matches.models import UNFINISHED, Match
from competitions.matches.planning import plan_rejudge, rejudge_prefix
from competitions.matches.withdrawal import cancel_unfinished, set_aside
from competitions.standings.scoring import rescore


@transaction.atomic
def start_rejudge(*, actor: User, stage: Stage) -> Rejudge:
    """If the stage already has an open one, give that."""
    require(can_manage(actor, stage.competition))
    stage = locked_stage(stage)
    if (pending := open_rejudge(stage.competition)) and pending.stage == stage:
        return pending
    if obstacle := why_not_rejudge(stage):
        raise Refused(obstacle)
    rejudge = Rejudge.objects.create(stage=stage)
    plan_rejudge(rejudge)
    audit.record(actor, stage.competition, f"Started a rejudge of {stage}")
    return rejudge


@transaction.atomic
def apply_rejudge(*, actor: User, rejudge: Rejudge, reason: str) -> None:
    """Its matches become the stage's. The old ones keep their results and replays."""
    require(can_manage(actor, rejudge.stage.competition))
    reason = audit.clean_reason(reason)
    stage = locked_stage(rejudge.stage)
    if not _settle(rejudge, Rejudge.State.APPLIED):
        return
    if rejudge.matches.filter(state__in=UNFINISHED).exists():
        raise Refused("A rejudge can be applied only when all its matches have been played.")
    set_aside(stage, f"This match no longer counts: {stage} was rejudged.")
    rejudge.matches.update(
        stage=stage,
        edition=stage.edition,
        kind=Match.Kind.RANKED,
        key=Substr("key", len(rejudge_prefix(rejudge)) + 1),
    )
    rescore(stage)
    audit.record(actor, stage.competition, f"Applied the rejudge of {stage}", reason)


@transaction.atomic
def drop_rejudge(*, actor: User, rejudge: Rejudge, reason: str = "") -> None:
    require(can_manage(actor, rejudge.stage.competition))
    reason = audit.clean_reason(reason, required=False)
    stage = locked_stage(rejudge.stage)
    if _settle(rejudge, Rejudge.State.DROPPED):
        cancel_unfinished(rejudge.matches.all())
        audit.record(actor, stage.competition, f"Dropped the rejudge of {stage}", reason)


def _settle(rejudge: Rejudge, outcome: Rejudge.State) -> bool:
    """False if it has that outcome already."""
    rejudge.refresh_from_db(fields=["state"])
    if rejudge.state not in (Rejudge.State.OPEN, outcome):
        raise Refused(f"This rejudge has already been {rejudge.state}.")
    unsettled = Rejudge.objects.filter(pk=rejudge.pk, state=Rejudge.State.OPEN)
    return bool(unsettled.update(state=outcome))
