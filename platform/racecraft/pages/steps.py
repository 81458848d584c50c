"""Where a competition stands, as its organizer needs to know it, and which step comes next."""

from dataclasses import dataclass

from django.db.models import Count, Q

from competitions.contests.models import Competition, Rejudge, Stage
from competitions.contests.permissions import User
from competitions.contests.selectors import (
    Progress,
    open_rejudge,
    stage_progress,
    why_not_cancel,
    why_not_release,
    why_not_run,
)
from competitions.entries.models import Entry
from competitions.entries.selectors import all_entries
from competitions.entries.windows import why_not_reopen
from competitions.matches.models import Match
from competitions.standings.models import Publication
from competitions.standings.selectors import current_board, latest_publication
from competitions.standings.tables import Board


@dataclass(frozen=True)
class StageStep:
    stage: Stage
    progress: Progress
    obstacle: str  # why it cannot start now
    can_cancel: bool


@dataclass(frozen=True)
class Situation:
    competition: Competition
    ready_entrants: int
    checking: int
    faulted: int
    fault_note: str
    can_reopen: bool
    can_release: bool
    stages: list[StageStep]
    rejudge: Rejudge | None
    board: Board | None
    publication: Publication | None

    @property
    def is_published(self) -> bool:
        """Publishing now would add nothing."""
        return self.publication is not None and self.publication.board == self.board

    @property
    def is_broadcast(self) -> bool:
        return any(step.stage.is_broadcast for step in self.stages)

    @property
    def is_busy(self) -> bool:
        running = any(step.stage.state == Stage.State.RUNNING for step in self.stages)
        return running or self.checking > 0

    @property
    def next_step(self) -> StageStep | str:
        """A stage, or "close", "release" or "publish". Empty when all is done."""
        if not self.competition.is_closed:
            return "close"
        for step in self.stages:
            if step.stage.state != Stage.State.FINISHED:
                return step
        if not self.competition.is_released:
            return "release"
        return "" if self.is_published else "publish"


def situation_of(organizer: User, competition: Competition) -> Situation:
    entries = all_entries(organizer, competition).filter(is_practice_only=False)
    faulted = competition.matches.filter(state=Match.State.PLATFORM_FAULT)
    return Situation(
        competition=competition,
        **entries.aggregate(
            ready_entrants=Count("entrant", distinct=True, filter=Q(status=Entry.Status.READY)),
            checking=Count("pk", filter=Q(status=Entry.Status.CHECKING)),
        ),
        faulted=faulted.count(),
        fault_note=faulted.values_list("note", flat=True).first() or "",
        can_reopen=not why_not_reopen(competition),
        can_release=not why_not_release(competition),
        stages=[
            StageStep(stage, stage_progress(stage), why_not_run(stage), not why_not_cancel(stage))
            for stage in competition.stages.all()
            if stage.is_ranked
        ],
        rejudge=open_rejudge(competition),
        board=current_board(organizer, competition),
        publication=latest_publication(competition),
    )
