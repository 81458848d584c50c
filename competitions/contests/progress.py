"""Moves ranked stages along. Every step may be repeated, or run in two processes at once."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from competitions.contests.locks import locked
from competitions.contests.models import Competition, Stage
from competitions.contests.selectors import previous_stage, why_not_release, why_not_run
from competitions.entries.selectors import entries_in
from competitions.errors import Refused
from competitions.matches.models import UNFINISHED
from competitions.matches.planning import plan_ranked
from competitions.standings.scoring import placings, runs_of
from competitions.standings.services import add_publication


@transaction.atomic
def release(competition: Competition) -> None:
    competition = locked(competition)
    if competition.is_released:
        return
    if reason := why_not_release(competition):
        raise Refused(reason)
    competition.released_at = timezone.now()
    competition.save(update_fields=["released_at"])


@transaction.atomic
def start(stage: Stage, *, broadcast: bool) -> None:
    stage = locked(stage.competition).stages.get(pk=stage.pk)
    if stage.started_at:
        return
    if reason := why_not_run(stage):
        raise Refused(reason)
    if broadcast:
        release(stage.competition)
    if previous := previous_stage(stage):
        field = [placing.competitor for placing in previous.placings]
    else:
        pinned = entries_in(stage.competition).filter(is_pinned=True)
        field = list(pinned.order_by("pk").values_list("pk", flat=True))
    stage.field = field[: stage.spec.field_size]
    stage.state, stage.started_at = Stage.State.RUNNING, timezone.now()
    stage.is_broadcast = broadcast
    stage.save()
    plan_ranked(stage, stage.kind.plan(stage.spec, stage.field, [], stage.seed))


def advance(stage: Stage) -> None:
    """Once all of a running stage's matches have finished, plan its next ones or score it.

    Workers call this after their result is committed, so the last of them sees every result.
    """
    if stage.matches.filter(state__in=UNFINISHED).exists():
        return
    runs = runs_of(stage, stage.field)
    if planned := stage.kind.plan(stage.spec, stage.field, runs, stage.seed):
        with transaction.atomic():
            locked(stage.competition)
            plan_ranked(stage, planned)
        return
    Stage.objects.filter(pk=stage.pk, state=Stage.State.RUNNING).update(
        state=Stage.State.FINISHED,
        finished_at=timezone.now(),
        table=[asdict(placing) for placing in placings(stage, stage.field, runs)],
    )
    if stage.competition.is_demo:
        advance_demo(stage.competition)


def advance_demo(competition: Competition) -> None:
    """Do what its organizer would: run each stage, broadcast the last, and publish."""
    to_come = list(competition.stages.filter(state__in=[Stage.State.WAITING, Stage.State.RUNNING]))
    if not to_come:
        add_publication(competition, published_by=None)
    elif to_come[0].state == Stage.State.WAITING:
        start(to_come[0], broadcast=len(to_come) == 1)


def advance_all() -> None:
    """Take the steps that a process died before taking."""
    for stage in Stage.objects.filter(state=Stage.State.RUNNING).select_related("competition"):
        advance(stage)
    for demo in Competition.objects.filter(is_demo=True).exclude(publications__is_final=True):
        advance_demo(demo)
