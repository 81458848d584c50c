"""Where a competition stands, as its organizer needs to know it, and which step comes next."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q
from django.utils import timezone

from competitions.contests.cautions import cautions
from competitions.contests.estimates import Estimate, estimates_for
from competitions.contests.fields import takes_newcomers
from competitions.contests.models import Competition, Rejudge, Stage
from competitions.contests.permissions import User
from competitions.contests.selectors import (
    Progress,
    open_rejudge,
    rehearsals_of,
    stage_progress,
    why_not_cancel,
    why_not_rehearse,
    why_not_release,
    why_not_run,
)
from competitions.entries.models import Entry
from competitions.entries.selectors import all_entries
from competitions.entries.windows import open_extensions, why_not_reopen
from competitions.matches.models import Match, SeatResult
from competitions.standings.models import Publication
from competitions.standings.selectors import current_board, latest_publication
from competitions.standings.tables import Board
from simulation.seats.base import Status


@dataclass(frozen=True)
class StageStep:
    stage: Stage
    progress: Progress
    obstacle: str  # why it cannot start now
    can_cancel: bool
    takes_newcomers: bool
    estimate: Estimate | None  # until it starts
    cautions: list[str]

    @property
    def is_overdue(self) -> bool:
        return bool(self.stage.starts_at and self.stage.starts_at <= timezone.now())


@dataclass(frozen=True)
class RehearsedStage:
    rehearsal: Rejudge
    progress: Progress
    failures: int  # runs in which a baseline failed


@dataclass(frozen=True)
class Situation:
    competition: Competition
    ready_entrants: int
    checking: int
    faulted: int
    fault_note: str
    can_reopen: bool
    can_release: bool
    awaits_extension: bool
    stages: list[StageStep]
    rejudge: Rejudge | None
    rehearsed: list[RehearsedStage]
    rehearsal_obstacle: str
    hides_venues: bool
    board: Board | None
    publication: Publication | None

    @cached_property
    def is_published(self) -> bool:
        """Publishing now would add nothing."""
        return self.publication is not None and self.publication.board == self.board

    @property
    def is_broadcast(self) -> bool:
        return any(step.stage.is_broadcast for step in self.stages)

    @property
    def is_busy(self) -> bool:
        stages = (step.stage for step in self.stages)
        running = any(each.state == Stage.State.RUNNING and not each.is_resting for each in stages)
        rehearsing = any(each.progress.finished < each.progress.total for each in self.rehearsed)
        return running or rehearsing or self.checking > 0

    @property
    def can_offer_rehearsal(self) -> bool:
        return any(step.stage.state == Stage.State.WAITING for step in self.stages)

    @property
    def next_step(self) -> StageStep | str:
        """A stage, or "close", "release" or "publish". Empty when all is done."""
        if not self.competition.is_closed:
            return "close"
        for step in self.stages:
            if step.stage.state != Stage.State.FINISHED:
                return step
        if not self.stages:
            return ""
        if self.hides_venues and not self.competition.is_released:
            return "release"
        return "" if self.is_published else "publish"


def situation_of(organizer: User, competition: Competition) -> Situation:
    entries = all_entries(organizer, competition).filter(is_practice_only=False)
    faulted = competition.matches.filter(state=Match.State.PLATFORM_FAULT)
    estimates = estimates_for(competition)
    can_reopen = not why_not_reopen(competition)
    return Situation(
        competition=competition,
        **entries.aggregate(
            ready_entrants=Count("entrant", distinct=True, filter=Q(status=Entry.Status.READY)),
            checking=Count("pk", filter=Q(status=Entry.Status.CHECKING)),
        ),
        faulted=faulted.count(),
        fault_note=faulted.values_list("note", flat=True).first() or "",
        can_reopen=can_reopen,
        can_release=not why_not_release(competition),
        awaits_extension=can_reopen and open_extensions(competition).exists(),
        stages=[
            StageStep(
                stage,
                stage_progress(stage),
                why_not_run(stage),
                can_cancel=not why_not_cancel(stage),
                takes_newcomers=takes_newcomers(stage),
                estimate=estimates.get(stage.pk),
                cautions=[] if stage.started_at else cautions(stage),
            )
            for stage in competition.stages.all()
            if stage.is_ranked
        ],
        rejudge=open_rejudge(competition),
        rehearsed=[
            RehearsedStage(each, stage_progress(each), _failures(each))
            for each in rehearsals_of(competition).select_related("stage__competition")
        ],
        rehearsal_obstacle=why_not_rehearse(competition),
        hides_venues=competition.venues.filter(is_hidden=True).exists(),
        board=current_board(organizer, competition),
        publication=latest_publication(competition),
    )


def _failures(rehearsal: Rejudge) -> int:
    return (
        SeatResult.objects.filter(seat__match__rejudge=rehearsal).exclude(status=Status.OK).count()
    )
