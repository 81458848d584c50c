"""What the tabs and the tables of standings need beyond the template language."""

from django import template
from django.utils.html import format_html_join

from competitions.standings.tables import Standings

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
def name_options(standings: Standings) -> str:
    """A loop in a template takes three times as long over a thousand rows."""
    return format_html_join("", '<option value="{}">', ((row.entrant,) for row in standings.rows))
