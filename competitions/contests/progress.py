"""Moves ranked stages along. Every step may be repeated, or run in two processes at once."""

from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked, locked_stage
from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User
from competitions.contests.selectors import field_for, why_not_release, why_not_run
from competitions.errors import Refused
from competitions.matches.models import UNFINISHED
from competitions.matches.planning import plan_ranked
from competitions.standings.scoring import ranked_field, rescore, runs_of, table_from
from competitions.standings.services import add_publication


@transaction.atomic
def release(competition: Competition, *, actor: User | None) -> None:
    competition = locked(competition)
    if competition.is_released:
        return
    if reason := why_not_release(competition):
        raise Refused(reason)
    competition.released_at = timezone.now()
    competition.save(update_fields=["released_at"])
    audit.record(actor, competition, f"Released the hidden {competition.venue_noun}s")


@transaction.atomic
def start(stage: Stage, *, broadcast: bool, actor: User | None) -> None:
    stage = locked_stage(stage)
    if stage.started_at:
        return
    if reason := why_not_run(stage):
        raise Refused(reason)
    if broadcast:
        release(stage.competition, actor=actor)
    stage.field = field_for(stage)
    stage.state, stage.started_at = Stage.State.RUNNING, timezone.now()
    stage.is_broadcast = broadcast
    stage.save()
    plan_ranked(stage, stage.kind.plan(stage.spec, stage.field, [], stage.seed))
    manner = " as a broadcast" if broadcast else ""
    audit.record(actor, stage.competition, f"Started {stage}{manner}")


def advance(stage: Stage) -> None:
    """Once all of a running stage's matches have finished, plan its next ones or score it.

    Workers call this after their result is committed, so the last of them sees every result.
    Scoring is slow, so it comes before the lock, and is thrown away if an organizer has stepped in.
    """
    if not stage.is_under_way or stage.matches.filter(state__in=UNFINISHED).exists():
        return
    runs = runs_of(stage, stage.field)
    planned = stage.kind.plan(stage.spec, stage.field, runs, stage.seed)
    field = ranked_field(stage)
    table = None if planned else table_from(stage, field, runs)
    with transaction.atomic():
        current = locked_stage(stage)
        if current.state != Stage.State.RUNNING or current.edition != stage.edition:
            return
        if planned:
            plan_ranked(current, planned)
            return
        current.state, current.finished_at = Stage.State.FINISHED, timezone.now()
        current.table = table
        current.save()
        if ranked_field(current) != field:
            rescore(current)
    if stage.competition.is_demo:
        advance_demo(stage.competition)


def advance_demo(competition: Competition) -> None:
    """Do what its organizer would: run each stage, broadcast the last, and publish."""
    to_come = list(competition.stages.exclude(state__in=[Stage.State.OPEN, Stage.State.FINISHED]))
    if not to_come:
        add_publication(competition, published_by=None)
    elif not why_not_run(to_come[0]):
        start(to_come[0], broadcast=len(to_come) == 1, actor=None)


def advance_all() -> None:
    """Take the steps that a process died before taking."""
    for stage in Stage.objects.filter(state=Stage.State.RUNNING).select_related("competition"):
        advance(stage)
    for demo in Competition.objects.filter(is_demo=True).exclude(publications__is_final=True):
        advance_demo(demo)
