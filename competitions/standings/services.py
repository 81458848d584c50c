from django.db import transaction

from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_manage, require
from competitions.errors import Refused
from competitions.standings.models import BOARD, Publication
from competitions.standings.scoring import board_of
from competitions.standings.selectors import latest_publication


def publish(*, actor: User, competition: Competition) -> Publication:
    """Make the current standings public. If they already are, give that publication."""
    require(can_manage(actor, competition))
    return add_publication(competition, published_by=actor)


@transaction.atomic
def add_publication(competition: Competition, *, published_by: User | None) -> Publication:
    competition = locked(competition)
    board = board_of(competition)
    if not board:
        raise Refused("There is nothing to publish until a ranked stage has finished.")
    latest = latest_publication(competition)
    if latest and latest.board == board:
        return latest
    return Publication.objects.create(
        competition=competition,
        number=latest.number + 1 if latest else 1,
        document=BOARD.dump_python(board, mode="json"),
        is_final=board.is_final,
        published_by=published_by,
    )
