"""What the tabs, the front page and the tables of standings need beyond the template language."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join

from competitions.contests.models import Competition
from competitions.entries.windows import Window
from competitions.standings.tables import Row, Standings
from racecraft.pages.templatetags.pages import matches_behind

register = template.Library()

SECTIONS = {
    "leaderboard": ("leaderboard", "publication", "head_to_head", "rank_history", "bracket"),
    "team": ("entries", "entry", "entry_compare", "my_team", "challenges"),
}


@register.filter
def section_of(route: str) -> str:
    """The tab that a page lies under, where that has several."""
    return next((name for name, routes in SECTIONS.items() if route in routes), "")


@register.filter
def has_opened(competition: Competition) -> bool:
    return Window.of(competition).has_opened


@register.filter
def name_options(standings: Standings) -> str:
    """A loop in a template takes three times as long over a thousand rows."""
    return format_html_join("", '<option value="{}">', ((row.entrant,) for row in standings.rows))


@register.simple_tag(takes_context=True)
def standings_rows(context: template.Context, rows: Iterable[Row]) -> str:
    """For parts/standings.html, whose context it reads."""
    competition, standings = context["competition"], context["standings"]
    versus = reverse("head_to_head", args=[competition.slug])
    table = {
        "matches_url": matches_behind(competition, standings),
        "versus_url": f"{versus}?{context['source']}" if context.get("is_full") else "",
        "brief": context.get("brief"),
        "cell_unit": standings.cell_unit,
        "figure_count": len(standings.figure_columns),
        "places": len(standings.rows),
    }
    venues = tuple(zip(standings.venue_ids, standings.venues, strict=True))
    favourites, own_teams = context.get("favourites") or (), context.get("own_teams") or ()
    drawn = (
        _row(
            row,
            venues,
            is_favourite=row.entrant_id in favourites,
            is_own=row.entrant_id in own_teams,
            **table,
        )
        for row in rows
    )
    return format_html_join("", "{}", ((each,) for each in drawn))


@lru_cache(maxsize=4096)
def _row(row: Row, venues: tuple[tuple[int, str], ...], **context: Any) -> str:
    """Rows are most of a page's time, and every open leaderboard asks for them again and again."""
    cells = [(*venue, cell) for venue, cell in zip(venues, row.cells, strict=False)]
    context |= {"row": row, "venues": venues, "cells": cells}
    return render_to_string("pages/parts/standings_row.html", context)
