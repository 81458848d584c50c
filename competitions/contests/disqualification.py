"""Takes an entrant out of the rankings, or puts it back. No result or publication changes."""

from django.db import transaction
from django.db.models import F

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import AnyPlaying, Entrant, Rejudge, Stage
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import open_rejudge
from competitions.standings.scoring import disqualified_entries, placings, runs_of
from simulation.scoring.placings import Placing

_Tables = dict[tuple[AnyPlaying, int], list[Placing]]  # by revision


def disqualify(*, actor: User, entrant: Entrant, reason: str) -> None:
    _rule(actor, entrant, reason, is_disqualified=True)


def reinstate(*, actor: User, entrant: Entrant, reason: str) -> None:
    _rule(actor, entrant, reason, is_disqualified=False)


def _rule(actor: User, entrant: Entrant, reason: str, *, is_disqualified: bool) -> None:
    require(can_manage(actor, entrant.competition))
    reason = audit.clean_reason(reason)
    tables: _Tables = {}
    # Once here, because ranking is slow, and under the lock only for what has changed since.
    _ranked_again(entrant, is_disqualified, tables)
    with transaction.atomic():
        competition = locked(entrant.competition)
        entrant.refresh_from_db(fields=["disqualification"])
        if entrant.is_disqualified == is_disqualified:
            return
        for playing in _ranked_again(entrant, is_disqualified, tables):
            playing.save(update_fields=["table"])
        entrant.disqualification = reason if is_disqualified else ""
        entrant.save(update_fields=["disqualification"])
        competition.stages.update(revision=F("revision") + 1)
        Rejudge.objects.filter(stage__competition=competition).update(revision=F("revision") + 1)
        ruling = "Disqualified" if is_disqualified else "Reinstated"
        audit.record(actor, competition, f"{ruling} {entrant}", reason)


def _ranked_again(entrant: Entrant, is_disqualified: bool, known: _Tables) -> list[AnyPlaying]:
    """The finished stages and the played rejudge, unsaved, with their tables after the ruling."""
    competition = entrant.competition
    playings: list[AnyPlaying] = [*competition.stages.filter(state=Stage.State.FINISHED)]
    if (rejudge := open_rejudge(competition)) and rejudge.table is not None:
        playings.append(rejudge)
    out, own = disqualified_entries(competition), set(entrant.entries.values_list("pk", flat=True))
    out = out | own if is_disqualified else out - own
    for playing in playings:
        if (key := (playing, playing.revision)) not in known:
            known[key] = placings(playing, playing.field, runs_of(playing), out)
        playing.placings = known[key]
    return playings
