"""What the upload form needs, on whichever page it stands."""

from django import template

from competitions.entries.quotas import quota_for
from competitions.matches.presence import seen_workers

register = template.Library()
register.simple_tag(quota_for)


@register.simple_tag
def is_a_worker_alive() -> bool:
    return seen_workers().exists()
