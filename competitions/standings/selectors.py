"""Practice tables and publications are public. Other standings are for organizers."""

from functools import lru_cache

from django.db.models import Exists, OuterRef, QuerySet

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, can_manage, listed_for
from competitions.entries.selectors import eligible_entries, latest_versions
from competitions.matches.models import UNFINISHED, MatchSeat
from competitions.standings.models import Publication
from competitions.standings.scoring import board_of, placings, runs_of, standings_of
from competitions.standings.tables import Board, Standings

# The bootstrap is most of a practice table's cost, and its inputs change only with a new version.
_remembered_placings = lru_cache(maxsize=16)(placings)


def practice_standings(competition: Competition) -> Standings | None:
    """Each entrant's latest version that has played all its practice. None without practice."""
    stage = competition.stages.filter(state=Stage.State.OPEN).first()
    if not stage:
        return None
    seats = MatchSeat.objects.filter(entry=OuterRef("pk"), match__stage=stage)
    to_play = seats.filter(match__state__in=UNFINISHED)
    practised = eligible_entries(competition).filter(Exists(seats), ~Exists(to_play))
    field = tuple(latest_versions(practised).order_by("pk").values_list("pk", flat=True))
    table = _remembered_placings(stage, field, tuple(runs_of(stage, field)))
    return standings_of(stage, table, name_venues=True)


def current_board(user: User, competition: Competition) -> Board | None:
    """What publishing now would publish. None for all but the organizers."""
    return board_of(competition) if can_manage(user, competition) else None


def standings_for(user: User, competition: Competition) -> Standings | None:
    """The current standings for the organizers, and the latest published ones for the rest."""
    if board := current_board(user, competition):
        return board.overall
    latest = latest_publication(competition)
    return latest.board.overall if latest else None


def latest_publication(competition: Competition) -> Publication | None:
    return competition.publications.first()


def publication(competition: Competition, number: int) -> Publication | None:
    return competition.publications.filter(number=number).first()


def neighbours(shown: Publication) -> tuple[Publication | None, Publication | None]:
    """The publications just before and just after it."""
    numbers = shown.number - 1, shown.number + 1
    near = {each.number: each for each in shown.competition.publications.filter(number__in=numbers)}
    return near.get(numbers[0]), near.get(numbers[1])


def recent_publications(user: User) -> QuerySet[Publication]:
    listed = Publication.objects.filter(competition__in=listed_for(user))
    return listed.select_related("competition").order_by("-pk")
