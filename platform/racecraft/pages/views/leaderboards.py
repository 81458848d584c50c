"""Standings: of practice, under an organizer's review, and published."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition
from competitions.matches.selectors import describe, visible_matches
from competitions.standings import selectors
from competitions.standings.boards import moves
from competitions.standings.tables import Board
from racecraft.pages.views.common import (
    competition_at,
    found,
    managed_competition,
    paged,
    render_in,
)


@require_safe
def practice(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    standings = found(selectors.practice_standings(competition))
    rows = paged(request, standings.rows)
    return render_in(request, competition, "practice", standings=standings, rows=rows)


@require_safe
def latest(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    if newest := selectors.latest_publication(competition):
        return redirect(newest)
    return render_in(request, competition, "unpublished")


@require_safe
def publication(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    competition = competition_at(request, slug)
    shown = found(selectors.publication(competition, number))
    previous, following = selectors.neighbours(shown)
    return render_in(
        request,
        competition,
        "publication",
        publication=shown,
        previous=previous,
        following=following,
        moves=moves(previous.board.overall, shown.board.overall) if previous else [],
        publications=list(competition.publications.defer("document")),
        address=request.build_absolute_uri(shown.get_absolute_url()),
        **_board(request, competition, shown.board),
    )


@require_safe
@login_required
def review(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    board = selectors.current_board(request.user, competition)
    if not board:
        return redirect("control", slug)
    return render_in(request, competition, "review", **_board(request, competition, board))


def _board(request: HttpRequest, competition: Competition, board: Board) -> dict[str, Any]:
    """The overall table, or that of the stage which the query string names."""
    key = request.GET.get("stage", "")
    tables = {"": board.overall} | {table.stage_key: table for table in board.stages}
    standings = found(tables.get(key))
    leaders_matches = visible_matches(
        request.user,
        competition=competition,
        stage=standings.stage_id,
        edition=standings.edition,
        entrant=standings.rows[0].entrant_id if standings.rows else None,
    ).filter(repeat=0)[: len(standings.venues)]
    return {
        "board": board,
        "stage_key": key,
        "standings": standings,
        "rows": paged(request, standings.rows),
        "replays": [view for view in describe(request.user, leaders_matches) if view.has_replay],
    }
