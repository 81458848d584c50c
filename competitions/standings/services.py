from django.db import transaction
from django.utils import timezone

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.shows.holds import hold_on
from competitions.standings.history import record_ranks
from competitions.standings.models import BOARD, Publication, Snapshot
from competitions.standings.scoring import board_of
from competitions.standings.selectors import latest_publication
from competitions.standings.snapshots import refresh_tables

NOTHING_TO_PUBLISH = "There is nothing to publish until a ranked stage has finished."
HELD_FOR_SHOW = "A show holds some of these results. Publish when it has shown them, or end it."


def publish(*, actor: User, competition: Competition, note: str = "") -> Publication:
    """Make the current standings public. If they already are, give that publication.

    Publishing final standings ends a freeze, which has nothing left to hide.
    """
    require(can_manage(actor, competition))
    publication = add_publication(
        competition, published_by=actor, note=audit.clean_reason(note, required=False)
    )
    competition.refresh_from_db(fields=["frozen_at"])
    return publication


@transaction.atomic
def add_publication(
    competition: Competition, *, published_by: User | None, note: str = ""
) -> Publication:
    competition = locked(competition)
    if hold_on(competition).covers_board:
        raise Refused(HELD_FOR_SHOW)
    board = board_of(competition)
    if not board:
        raise Refused(NOTHING_TO_PUBLISH)
    latest = latest_publication(competition)
    if latest and latest.board == board:
        if note and note != latest.note:
            raise Refused(f"Nothing has changed since publication {latest.number}.")
        return latest
    number = latest.number + 1 if latest else 1
    audit.record(published_by, competition, f"Made publication {number}", note)
    publication = Publication.objects.create(
        competition=competition,
        number=number,
        document=BOARD.dump_python(board, mode="json"),
        is_final=board.is_final,
        note=note,
        published_by=published_by,
    )
    record_ranks(competition, None, board.overall, publication.created_at)
    if board.is_final:
        _lift_freeze(competition, published_by)
    return publication


def freeze(*, actor: User, competition: Competition) -> None:
    """Stop the live tables, and hide what other teams do next, for all but the organizers."""
    require(can_manage(actor, competition))
    refresh_tables(competition)
    with transaction.atomic():
        current = locked(competition)
        if not current.frozen_at:
            for snapshot in Snapshot.objects.filter(stage__competition=current, is_frozen=False):
                snapshot.pk, snapshot.is_frozen = None, True
                snapshot.save()
            current.frozen_at = timezone.now()
            current.save(update_fields=["frozen_at"])
            audit.record(actor, current, "Froze the board")
    competition.refresh_from_db(fields=["frozen_at"])


@transaction.atomic
def unfreeze(*, actor: User, competition: Competition) -> None:
    require(can_manage(actor, competition))
    _lift_freeze(locked(competition), actor)
    competition.refresh_from_db(fields=["frozen_at"])


def _lift_freeze(competition: Competition, actor: User | None) -> None:
    """The caller holds the competition's lock."""
    if competition.frozen_at:
        competition.frozen_at = None
        competition.save(update_fields=["frozen_at"])
        Snapshot.objects.filter(stage__competition=competition, is_frozen=True).delete()
        audit.record(actor, competition, "Unfroze the board")
