"""Takes an entrant out of the rankings, or puts it back. No result or publication changes."""

from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Entrant, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.standings.scoring import rescore


def disqualify(*, actor: User, entrant: Entrant, reason: str) -> None:
    _rule(actor, entrant, reason, is_disqualified=True)


def reinstate(*, actor: User, entrant: Entrant, reason: str) -> None:
    _rule(actor, entrant, reason, is_disqualified=False)


@transaction.atomic
def _rule(actor: User, entrant: Entrant, reason: str, *, is_disqualified: bool) -> None:
    require(can_manage(actor, entrant.competition))
    reason = audit.clean_reason(reason)
    competition = locked(entrant.competition)
    entrant.refresh_from_db(fields=["disqualification"])
    if entrant.is_disqualified == is_disqualified:
        return
    entrant.disqualification = reason if is_disqualified else ""
    entrant.save(update_fields=["disqualification"])
    for stage in competition.stages.filter(state=Stage.State.FINISHED):
        rescore(stage)
    ruling = "Disqualified" if is_disqualified else "Reinstated"
    audit.record(actor, competition, f"{ruling} {entrant}", reason)
