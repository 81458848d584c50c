"""A publication's sheets are public. The current ones, with usernames, are for organizers."""

from competitions.contests.models import Competition
from competitions.contests.permissions import User
from competitions.standings.exports.sheets import Sheet, Team, sheets_of
from competitions.standings.selectors import current_board


def current_sheets(user: User, competition: Competition) -> list[Sheet] | None:
    """None until a ranked stage has finished, and for all but the organizers."""
    board = current_board(user, competition)
    if not board:
        return None
    teams = {
        entrant.pk: Team(
            entrant.name, tuple(sorted(member.get_username() for member in entrant.members.all()))
        )
        for entrant in competition.entrants.prefetch_related("members")
    }
    return sheets_of(board, teams)
