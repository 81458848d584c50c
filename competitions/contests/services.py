"""What organizers do. Doing a step twice is the same as doing it once."""

from competitions.contests import progress
from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, can_manage, require


def run_stage(*, actor: User, stage: Stage, broadcast: bool = False) -> None:
    """`broadcast` airs the stage to everybody, which releases the hidden venues for good."""
    require(can_manage(actor, stage.competition))
    progress.start(stage, broadcast=broadcast, actor=actor)
    stage.refresh_from_db()
    stage.competition.refresh_from_db()


def release_venues(*, actor: User, competition: Competition) -> None:
    require(can_manage(actor, competition))
    progress.release(competition, actor=actor)
    competition.refresh_from_db()
