"""Plays the stages to come with the baselines alone. Only organizers see it, it has seeds of its
own, and it changes no stage."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.fields import baselines_of, guests_of
from competitions.contests.locks import locked, organizing
from competitions.contests.models import Competition, Rejudge, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import rehearsals_of, why_not_rehearse
from competitions.errors import Refused
from competitions.matches.planning import begin
from competitions.matches.withdrawal import cancel_unfinished
from simulation.scoring.stage import cut


@transaction.atomic
def start_rehearsal(*, actor: User, competition: Competition) -> None:
    """It takes the place of any earlier one."""
    competition = organizing(actor, competition)
    if reason := why_not_rehearse(competition):
        raise Refused(reason)
    _discard(competition)
    stage = competition.stages.filter(state=Stage.State.WAITING)[0]
    _rehearse(stage, list(baselines_of(stage).values_list("pk", flat=True)))
    audit.record(actor, competition, "Started a rehearsal")


@transaction.atomic
def discard_rehearsal(*, actor: User, competition: Competition) -> None:
    require(can_manage(actor, competition))
    if _discard(locked(competition)):
        audit.record(actor, competition, "Discarded the rehearsal")


def rehearse_after(finished: Rejudge) -> None:
    """Go on to the next stage, if there is one. The caller holds the competition's lock."""
    to_come = finished.competition.stages.filter(state=Stage.State.WAITING)
    if stage := to_come.filter(index__gt=finished.stage.index).first():
        _rehearse(stage, [placing.competitor for placing in finished.placings])


def _rehearse(stage: Stage, ranking: list[int]) -> None:
    begin(
        Rejudge(
            stage=stage,
            state=Rejudge.State.REHEARSAL,
            definition=stage.definition,
            venue_ids=[venue.pk for venue in stage.current_venues()],
            field=cut(stage.spec, ranking, guests_of(stage)),
        )
    )


def _discard(competition: Competition) -> bool:
    rehearsals = rehearsals_of(competition)
    cancel_unfinished(competition.matches.filter(rejudge__in=rehearsals))
    return bool(rehearsals.update(state=Rejudge.State.DISCARDED))
