"""Takes matches out of play. Callers hold the competition's lock."""

from django.db.models import CharField, F, QuerySet, Value
from django.db.models.functions import Concat

from competitions.contests.models import Stage
from competitions.matches.models import UNFINISHED, Match


def cancel_unfinished(matches: QuerySet[Match]) -> None:
    """This ends their leases, so a worker stops playing and its result is refused."""
    # With a join in its filter, an update that has waited for a worker would not ask again
    # whether the match is unfinished.
    Match.objects.filter(pk__in=matches.values("pk"), state__in=UNFINISHED).update(
        state=Match.State.CANCELLED, lease_expires_at=None, note=""
    )


def detach(matches: QuerySet[Match], **changes: object) -> None:
    """They keep their pages and replays, but leave their stage and free their keys."""
    key = Concat(Value("earlier/"), F("pk"), output_field=CharField())
    matches.update(stage=None, key=key, **changes)


def set_aside(stage: Stage, note: str) -> None:
    """Begin the stage's next edition, with no matches. Publications still lead to the old ones."""
    cancel_unfinished(stage.matches.all())
    detach(stage.matches.all(), former_stage=stage, is_paused=False, note=note)
    stage.edition += 1
    stage.revision += 1
    stage.save(update_fields=["edition", "revision"])
