from typing import Any

from django.template import Library, RequestContext

from competitions.matches.selectors import MatchView, match_address
from racecraft.pages.sharing import embedding

register = Library()


@register.simple_tag(takes_context=True)
def ways_to_share(context: RequestContext, match: MatchView) -> dict[str, Any]:
    """What the viewer's menu offers."""
    return {
        "name": f"match-{match.pk}",
        "replay": match.download_url,
        "offline": match_address(match.competition, match.pk, "match_offline"),
        "embedding": embedding(context.request, match),
    }
