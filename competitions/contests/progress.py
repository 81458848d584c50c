"""Moves ranked stages along. Every step may be repeated, or run in two processes at once."""

from contextlib import suppress
from dataclasses import asdict
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.fields import field_for, previous_stage, takes_newcomers
from competitions.contests.locks import locked, locked_stage
from competitions.contests.models import Competition, Rejudge, Stage
from competitions.contests.permissions import User
from competitions.contests.rehearsals import rehearse_after
from competitions.contests.selectors import why_not_release, why_not_run
from competitions.entries.models import Entry
from competitions.entries.windows import why_field_is_unsettled
from competitions.errors import Refused
from competitions.matches.models import UNFINISHED, Match
from competitions.matches.planning import begin, plan_ranked
from competitions.shows.holds import hold_on
from competitions.standings.scoring import disqualified_entries, placings, runs_of
from competitions.standings.services import add_publication
from simulation.scoring.attendance import Draw
from simulation.scoring.kinds import KINDS
from simulation.scoring.runs import next_round

_Playing = TypeVar("_Playing", Stage, Rejudge)


@transaction.atomic
def release(competition: Competition, *, actor: User | None) -> None:
    competition = locked(competition)
    if competition.is_released:
        return
    if reason := why_not_release(competition):
        raise Refused(reason)
    competition.released_at = timezone.now()
    competition.save(update_fields=["released_at"])
    audit.record(actor, competition, f"Released the hidden {competition.venues_noun}")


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
    stage.venue_ids = [venue.pk for venue in stage.current_venues()]
    if previous := previous_stage(stage):
        out = stage.competition.entrants.exclude(disqualification="").values_list("pk", flat=True)
        stage.draw = asdict(Draw(previous.edition, tuple(out)))
    stage.state, stage.started_at = Stage.State.RUNNING, timezone.now()
    stage.is_broadcast = broadcast
    begin(stage)
    manner = " as a broadcast" if broadcast else ""
    audit.record(actor, stage.competition, f"Started {stage}{manner}")


def advance_after(match: Match) -> None:
    """Workers call this after their result is committed, so the last of them sees every result."""
    if match.stage and match.stage.is_ranked:
        # Nearly always there is more to play, and this is the cheapest way to see it.
        if not Match.objects.filter(stage=match.stage_id, state=Match.State.QUEUED).exists():
            advance(match.stage)
    elif match.rejudge:
        advance_rejudge(match.rejudge)


def advance(stage: Stage) -> None:
    """Once all of a running stage's matches have finished, plan its next ones or score it.

    The slow work comes before the lock, and is thrown away if anybody else has stepped in.
    """
    running = Stage.objects.filter(pk=stage.pk, state=Stage.State.RUNNING)
    if not (fresh := _between_rounds(running).select_related("competition").first()):
        return
    stage = fresh
    is_open = takes_newcomers(stage) and stage.attendance.round_limit is None
    awaits_newcomers = is_open and bool(why_field_is_unsettled(stage.competition))
    out = disqualified_entries(stage.competition)
    wanted = field_for(stage) if is_open else [pk for pk in stage.field if pk not in out]
    before = after = stage.attendance
    if stage.is_resting and awaits_newcomers and set(wanted) == set(before.present(stage.field)):
        return
    runs = runs_of(stage)
    if stage.kind.is_by_rounds and before.round_limit is None:
        after = before.changed_to(stage.field, wanted, next_round(runs))
    planned = stage.kind.plan(stage.spec, stage.field, runs, stage.seed, after)
    if stage.is_continuous or not planned:
        # A team's new version takes its row only once it has played.
        stage.attendance = before if planned else after
        stage.placings = placings(stage, stage.field, runs, out)
    stage.attendance, stage.is_resting = after, awaits_newcomers and not planned
    stage.draw_bracket(runs)
    if not planned and not awaits_newcomers:
        stage.state, stage.finished_at = Stage.State.FINISHED, timezone.now()
    with transaction.atomic():
        if not _save(stage, running, "turnover", "is_resting", "state", "finished_at"):
            return
        if planned:
            plan_ranked(stage, planned)
    if stage.competition.is_demo:
        advance_demo(stage.competition)


def advance_rejudge(rejudge: Rejudge) -> None:
    """As `advance`. Its table is its preview, and a rehearsal goes on to the next stage."""
    under_way = _rejudges_under_way().filter(pk=rejudge.pk)
    if not (fresh := _between_rounds(under_way).first()):
        return
    rejudge, runs = fresh, runs_of(fresh)
    planned = rejudge.kind.plan(rejudge.spec, rejudge.field, runs, rejudge.seed, rejudge.attendance)
    rejudge.draw_bracket(runs)
    if not planned:
        out = disqualified_entries(rejudge.competition)
        rejudge.placings = placings(rejudge, rejudge.field, runs, out)
    with transaction.atomic():
        if not _save(rejudge, under_way):
            return
        if planned:
            plan_ranked(rejudge, planned)
        elif rejudge.is_rehearsal:
            rehearse_after(rejudge)


def advance_demo(competition: Competition) -> None:
    """Do what its organizer would: run each stage, broadcast the last, and publish."""
    to_come = list(competition.ranked_stages.exclude(state=Stage.State.FINISHED))
    if not to_come:
        if not hold_on(competition).covers_board:
            add_publication(competition, published_by=None)
    elif not why_not_run(to_come[0]):
        start(to_come[0], broadcast=len(to_come) == 1, actor=None)


def advance_all() -> None:
    """Start what is due, wake ladders, and take the steps that a process died before taking."""
    for stage in _due():
        # The control page says what it waits for.
        if not why_not_run(stage):
            with suppress(Refused):
                start(stage, broadcast=False, actor=None)
    for stage in _between_rounds(Stage.objects.filter(state=Stage.State.RUNNING)):
        advance(stage)
    for rejudge in _between_rounds(_rejudges_under_way()):
        advance_rejudge(rejudge)
    for demo in Competition.objects.filter(is_demo=True).exclude(publications__is_final=True):
        advance_demo(demo)


def _due() -> list[Stage]:
    """Those whose time has come, and ladders with no time whose first team is ready."""
    has_a_team = Entry.objects.filter(
        entrant__competition=OuterRef("competition"),
        entrant__is_baseline=False,
        status=Entry.Status.READY,
    )
    continuous = [name for name, kind in KINDS.items() if kind.is_continuous]
    # A later edition was cancelled, and waits for its organizer.
    is_ladder = Q(Exists(has_a_team), starts_at=None, edition=1, kind_name__in=continuous)
    waiting = Stage.objects.filter(state=Stage.State.WAITING).select_related("competition")
    due = waiting.alias(kind_name=Cast(KT("definition__kind"), TextField()))
    due = due.filter(Q(starts_at__lte=timezone.now()) | is_ladder)
    return [stage for stage in due if stage.starts_at or takes_newcomers(stage)]


def _rejudges_under_way() -> QuerySet[Rejudge]:
    states = [Rejudge.State.OPEN, Rejudge.State.REHEARSAL]
    return Rejudge.objects.filter(state__in=states, table__isnull=True)


def _between_rounds(playings: QuerySet[_Playing]) -> QuerySet[_Playing]:
    owner = {playings.model._meta.model_name or "": OuterRef("pk")}
    return playings.exclude(Exists(Match.objects.filter(state__in=UNFINISHED, **owner)))


def _save(playing: _Playing, provided: QuerySet[_Playing], *names: str) -> bool:
    """Takes the lock. False if it has been changed since it was read, or is not in `provided`."""
    locked(playing.competition)
    if not provided.filter(revision=playing.revision).exists():
        return False
    playing.revision += 1
    playing.save(update_fields=["revision", "table", "bracket", *names])
    return True
