"""Entrants of one table against each other: head to head, and by rank over time."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition, Stage
from competitions.standings import selectors
from competitions.standings.head_to_head import head_to_head
from competitions.standings.history import rank_history
from competitions.standings.tables import Row, Standings
from racecraft.pages.charts import MAX_LINES, rank_chart
from racecraft.pages.views.common import competition_at, found, number_in, render_in
from racecraft.pages.views.leaderboards import followed_by


@dataclass(frozen=True)
class Source:
    """The table that the query string names, by `stage` and `publication`."""

    standings: Standings | None
    number: int | None
    key: str
    live_stage: Stage | None


@require_safe
def versus(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    source = _source(request, competition)
    typed = [request.GET.get(name, "").strip() for name in ("first", "second")]
    rows, unknown = _rows(source, typed)
    context = _chart(request, competition, source, rows)
    if source.standings and len(rows) == 2:
        context["versus"] = head_to_head(request.user, competition, source.standings, *rows)
    context |= {"typed": typed, "unknown": unknown, "tables": _tables(competition, source)}
    return render_in(request, competition, "head_to_head", **context)


@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    source = _source(request, competition)
    rows, unknown = _rows(source, request.GET.getlist("team")[-MAX_LINES:])
    if source.standings and not rows:
        followed = followed_by(request)
        by_interest = sorted(source.standings.rows, key=lambda row: row.entrant_id not in followed)
        rows = sorted(by_interest[:MAX_LINES], key=lambda row: row.rank)
    context = _chart(request, competition, source, rows)
    return render_in(request, competition, "rank_history", unknown=unknown, **context)


def _source(request: HttpRequest, competition: Competition) -> Source:
    """With neither, it is the overall table, or a live one until there is that."""
    key, number = request.GET.get("stage", ""), number_in(request, "publication")
    live = {stage.key: stage for stage in selectors.continuous_stages(competition)}
    standings = selectors.table_for(request.user, competition, key, number)
    if key or number:
        found(standings)
    elif live and not standings:
        key = next(iter(live))
        standings = selectors.table_for(request.user, competition, key)
    return Source(standings, number, key, None if number else live.get(key))


def _tables(competition: Competition, source: Source) -> list[tuple[str, str, int | None]]:
    """The public tables to compare in: each one's title, stage key and publication."""
    live = [
        (f"{stage}, live" if stage.is_ranked else stage.title, stage.key, None)
        for stage in selectors.continuous_stages(competition)
        if stage.state != Stage.State.WAITING
    ]
    published = (
        selectors.publication(competition, source.number)
        if source.number
        else selectors.latest_publication(competition)
    )
    if not published:
        return list(live)
    stages = published.board.stages
    parts = [(each.title, each.stage_key) for each in stages] if len(stages) > 1 else []
    return [*((title, key, published.number) for title, key in [("Overall", ""), *parts]), *live]


def _rows(source: Source, names: list[str]) -> tuple[list[Row], list[str]]:
    """The rows that the names stand for, each once, and the names that stand for none."""
    named = {
        name: source.standings and selectors.row_named(source.standings, name)
        for name in names
        if name.strip()
    }
    rows = dict.fromkeys(row for row in named.values() if row)
    return list(rows), [name for name, row in named.items() if not row]


def _chart(
    request: HttpRequest, competition: Competition, source: Source, rows: list[Row]
) -> dict[str, Any]:
    moments = rank_history(request.user, competition, source.live_stage, rows)
    return {
        "source": source,
        "standings": source.standings,
        "chosen": rows,
        "chart": rank_chart([row.entrant for row in rows], moments) if moments else None,
    }
