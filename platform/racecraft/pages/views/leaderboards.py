"""Standings: live, under an organizer's review, and published."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import on_visible_venue, teams_of
from competitions.matches.models import Match
from competitions.matches.selectors import MatchView, describe, visible_matches
from competitions.standings import selectors, services
from competitions.standings.boards import moves
from competitions.standings.models import Publication
from competitions.standings.tables import Board, Standings
from racecraft.accounts.views.common import absolute_url
from racecraft.pages.curves import curves_of_table
from racecraft.pages.views.common import (
    competition_at,
    found,
    managed_competition,
    paged,
    render_in,
)
from racecraft.pages.views.control import step

MAX_FAVOURITES = 20  # as in site/favourites.js


@require_safe
def live(request: HttpRequest, slug: str, key: str | None = None) -> HttpResponse:
    """A continuous stage's table. With no key, that of practice."""
    competition = competition_at(request, slug)
    stages = selectors.continuous_stages(competition)
    wanted = (each for each in stages if (each.key == key if key else not each.is_ranked))
    stage = found(next(wanted, None))
    return render_in(request, competition, "live_table", **_live(request, stage))


@require_safe
def latest(request: HttpRequest, slug: str) -> HttpResponse:
    """The newest publication. Until there is one, the live table that says most."""
    competition = competition_at(request, slug)
    context = {}
    if newest := selectors.latest_publication(competition):
        context = _published(request, competition, newest)
    elif started := [
        s for s in selectors.continuous_stages(competition) if s.state != Stage.State.WAITING
    ]:
        context = _live(request, max(started, key=lambda stage: stage.is_ranked))
    return render_in(request, competition, "leaderboard", **context)


@require_safe
def publication(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    competition = competition_at(request, slug)
    shown = found(selectors.publication(competition, number))
    return render_in(request, competition, "publication", **_published(request, competition, shown))


@require_safe
@login_required
def review(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    board = selectors.current_board(request.user, competition)
    if not board:
        return redirect("control", slug)
    return render_in(request, competition, "review", **_board(request, competition, board))


@step("POST")
def freeze(request: HttpRequest, competition: Competition) -> None:
    services.freeze(actor=request.user, competition=competition)


@step("POST")
def unfreeze(request: HttpRequest, competition: Competition) -> None:
    services.unfreeze(actor=request.user, competition=competition)


def followed_by(request: HttpRequest) -> set[int]:
    """The ids of the reader's own teams and of their favourites."""
    return {*teams_of(request.user), *_favourites(request)}


def _favourites(request: HttpRequest) -> set[int]:
    """site/favourites.js keeps them in a cookie, so that they need no account."""
    ids = request.COOKIES.get("favourites", "").split(".")[:MAX_FAVOURITES]
    return {int(each) for each in ids if each.isdecimal() and len(each) < 19}


def _live(request: HttpRequest, stage: Stage) -> dict[str, Any]:
    table = selectors.live_table(request.user, stage)
    return {"live_stage": stage, "live": table, **_table(request, table.standings, stage=stage.key)}


def _published(
    request: HttpRequest, competition: Competition, shown: Publication
) -> dict[str, Any]:
    previous, following = selectors.neighbours(shown)
    return {
        "publication": shown,
        "previous": previous,
        "following": following,
        "moves": moves(previous.board.overall, shown.board.overall) if previous else [],
        "publications": list(selectors.publications_of(competition)),
        "address": absolute_url(request, shown.get_absolute_url()),
        **_board(request, competition, shown.board, publication=shown.number),
    }


def _board(
    request: HttpRequest, competition: Competition, board: Board, **source: int
) -> dict[str, Any]:
    """The overall table, or that of the stage which the query string names."""
    key = request.GET.get("stage", "")
    standings = found(board.table(key))
    stage = next((each for each in competition.stages.all() if each.pk == standings.stage_id), None)
    return {
        "board": board,
        "stage_key": key,
        "table_stage": stage,
        "replays": _leaders_replays(request, stage, standings) if stage and standings.rows else [],
        **_table(request, standings, stage=key, **source),
    }


def _leaders_replays(request: HttpRequest, stage: Stage, standings: Standings) -> list[MatchView]:
    matches = visible_matches(
        request.user,
        competition=stage.competition,
        stage=stage,
        edition=standings.edition,
        entrant=standings.rows[0].entrant_id,
    ).filter(on_visible_venue(request.user), repeat=0, state=Match.State.FINISHED)
    return describe(request.user, matches[: len(standings.venues)])


def _table(request: HttpRequest, standings: Standings, **source: str | int) -> dict[str, Any]:
    """A page of the rows searched for, under those of the reader's teams that it lacks.

    `source` names the table to the head-to-head view and to the chart.
    """
    search = request.GET.get("q", "").strip()
    page = paged(request, selectors.rows_named(standings, search))
    own_teams, favourites = set(teams_of(request.user)), _favourites(request)
    elsewhere = (own_teams | favourites) - {row.entrant_id for row in page}
    pinned = [row for row in standings.rows if row.entrant_id in elsewhere and not search]
    return {
        "standings": standings,
        "search": search,
        "rows": page,
        "pinned": pinned,
        "curves": curves_of_table(standings, [*page, *pinned], own_teams | favourites),
        "favourites": favourites,
        "own_teams": own_teams,
        "source": urlencode(source),
    }
