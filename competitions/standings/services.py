from django.db import transaction

from competitions.contests import audit
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.standings.models import BOARD, Publication
from competitions.standings.scoring import board_of
from competitions.standings.selectors import latest_publication

NOTHING_TO_PUBLISH = "There is nothing to publish until a ranked stage has finished."


def publish(*, actor: User, competition: Competition, note: str = "") -> Publication:
    """Make the current standings public. If they already are, give that publication."""
    require(can_manage(actor, competition))
    return add_publication(
        competition, published_by=actor, note=audit.clean_reason(note, required=False)
    )


@transaction.atomic
def add_publication(
    competition: Competition, *, published_by: User | None, note: str = ""
) -> Publication:
    competition = locked(competition)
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
    return Publication.objects.create(
        competition=competition,
        number=number,
        document=BOARD.dump_python(board, mode="json"),
        is_final=board.is_final,
        note=note,
        published_by=published_by,
    )
