"""Live tables and publications are public. Other standings are for organizers."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, QuerySet

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import (
    User,
    can_manage,
    is_frozen_for,
    listed_for,
    visible_entrants,
)
from competitions.shows.holds import hold_on, holds_in
from competitions.standings.models import STANDINGS, Publication, Snapshot
from competitions.standings.scoring import board_of, standings_of
from competitions.standings.tables import Board, Disqualified, Row, Standings


@dataclass(frozen=True)
class LiveTable:
    standings: Standings
    ranked_at: datetime | None  # None until it has first been ranked
    is_frozen: bool
    is_held: bool  # for a show, so that it has no rows


def continuous_stages(competition: Competition) -> list[Stage]:
    """Those with a live table: practice, and any ladder."""
    return [stage for stage in competition.stages.all() if stage.is_continuous]


def live_table(user: User, stage: Stage) -> LiveTable:
    """A continuous stage's stored table, with today's names and without the disqualified."""
    competition = stage.competition
    is_frozen = is_frozen_for(user, competition)
    is_held = hold_on(competition).covers(stage)
    snapshots = stage.snapshots.filter(is_frozen=is_frozen).values_list("pk", "ranked_at")
    stored = None if is_held else snapshots.first()
    standings = stored and _stored_standings(*stored)
    standings = standings or standings_of(stage, [], name_venues=competition.is_released)
    entrants = visible_entrants(user, competition)
    names = dict(entrants.filter(disqualification="").values_list("pk", "name"))
    disqualified = entrants.exclude(disqualification="").values_list("name", "pk")
    rows = (_named(row, names[row.entrant_id]) for row in standings.rows if row.entrant_id in names)
    return LiveTable(
        replace(
            standings,
            rows=tuple(rows),
            disqualified=tuple(Disqualified(*each) for each in disqualified),
        ),
        ranked_at=stored[1] if stored else None,
        is_frozen=is_frozen,
        is_held=is_held,
    )


def practice_standings(competition: Competition, user: User = None) -> Standings:
    """As `user` sees them, or else as anybody does."""
    return live_table(user or AnonymousUser(), competition.practice).standings


def table_for(
    user: User, competition: Competition, stage_key: str = "", number: int | None = None
) -> Standings | None:
    """A stage's table, or with no key the overall one.

    With a `number` it is that publication's. Without, a continuous stage gives its live table,
    and any other its `ranked_table`.
    """
    if number is not None:
        published = publication(competition, number)
        return published.board.table(stage_key) if published else None
    for stage in continuous_stages(competition):
        if stage.key == stage_key:
            return live_table(user, stage).standings
    return ranked_table(user, competition, stage_key)


def ranked_table(user: User, competition: Competition, stage_key: str = "") -> Standings | None:
    """The current one for organizers, and the latest published for the rest."""
    if board := current_board(user, competition):
        return board.table(stage_key)
    latest = latest_publication(competition)
    return latest.board.table(stage_key) if latest else None


def rows_named(standings: Standings, text: str) -> tuple[Row, ...]:
    """Those with `text` in the entrant's name, in any letter case."""
    wanted = " ".join(text.casefold().split())
    return tuple(row for row in standings.rows if wanted in row.entrant.casefold())


def row_named(standings: Standings, name: str) -> Row | None:
    """The one of that name, or else the only one with it in its name."""
    rows = rows_named(standings, name)
    exact = [row for row in rows if row.entrant == name]
    alike = [row for row in rows if len(row.entrant) == len(name.strip())]
    meant = exact or alike or rows
    return meant[0] if len(meant) == 1 else None


def current_board(user: User, competition: Competition) -> Board | None:
    """What publishing now would publish. None for all but the organizers, and while it is held."""
    is_open = can_manage(user, competition) and not hold_on(competition).covers_board
    return board_of(competition) if is_open else None


def publications_of(competition: Competition) -> QuerySet[Publication]:
    """Newest first, without those that a show holds."""
    since = hold_on(competition).publications_since
    publications = competition.publications.all()
    return publications.filter(created_at__lt=since) if since else publications


def latest_publication(competition: Competition) -> Publication | None:
    return publications_of(competition).first()


def publication(competition: Competition, number: int) -> Publication | None:
    return publications_of(competition).filter(number=number).first()


def neighbours(shown: Publication) -> tuple[Publication | None, Publication | None]:
    """The publications just before and just after it."""
    numbers = shown.number - 1, shown.number + 1
    found = publications_of(shown.competition).filter(number__in=numbers)
    near = {each.number: each for each in found}
    return near.get(numbers[0]), near.get(numbers[1])


def recent_publications(user: User) -> QuerySet[Publication]:
    """The latest of each competition that is listed for the user, newest first."""
    newer = Publication.objects.filter(
        competition=OuterRef("competition"), number__gt=OuterRef("number")
    )
    latest = Publication.objects.filter(~Exists(newer), competition__in=listed_for(user))
    for pk, hold in holds_in(listed_for(user)).items():
        if since := hold.publications_since:
            latest = latest.exclude(competition=pk, created_at__gte=since)
    return latest.select_related("competition").order_by("-pk")


@lru_cache(maxsize=32)
def _stored_standings(pk: int, ranked_at: datetime) -> Standings | None:
    """Parsed once for each ranking. None if the freeze that it stood for has just been lifted."""
    document = Snapshot.objects.filter(pk=pk).values_list("document", flat=True).first()
    return STANDINGS.validate_python(document) if document else None


def _named(row: Row, name: str) -> Row:
    return row if row.entrant == name else replace(row, entrant=name)
