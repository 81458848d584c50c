"""A publication's sheets are public. The current ones, with usernames, are for organizers."""

from collections import defaultdict

from competitions.contests.models import Competition, Membership
from competitions.contests.permissions import User
from competitions.standings.exports.sheets import Sheet, Team, sheets_of
from competitions.standings.selectors import current_board


def current_sheets(user: User, competition: Competition) -> list[Sheet] | None:
    """None until a ranked stage has finished, and for all but the organizers."""
    board = current_board(user, competition)
    if not board:
        return None
    usernames = defaultdict(list)
    members = Membership.objects.filter(competition=competition).order_by("user__username")
    for pk, username in members.values_list("entrant", "user__username"):
        usernames[pk].append(username)
    teams = {
        pk: Team(name, external_id, tuple(usernames[pk]))
        for pk, name, external_id in competition.entrants.values_list("pk", "name", "external_id")
    }
    return sheets_of(board, teams)
