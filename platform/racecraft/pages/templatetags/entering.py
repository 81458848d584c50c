"""What the upload form and the list of workers need, on whichever page they stand."""

from django import template

from competitions.contests.selectors import entrant_of
from competitions.entries.quotas import quota_for
from competitions.matches.presence import seen_workers
from competitions.matches.queue import worker_views
from competitions.teams.selectors import invitations_to

register = template.Library()
register.simple_tag(entrant_of)
register.simple_tag(invitations_to)
register.simple_tag(quota_for)
register.simple_tag(worker_views)


@register.simple_tag
def is_a_worker_alive() -> bool:
    return seen_workers().exists()
