"""What the tables of standings need beyond the template language."""

from django import template
from django.utils.html import format_html_join

from competitions.standings.tables import Standings

register = template.Library()


@register.filter
def name_options(standings: Standings) -> str:
    """A loop in a template takes three times as long over a thousand rows."""
    return format_html_join("", '<option value="{}">', ((row.entrant,) for row in standings.rows))
