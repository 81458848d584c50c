"""The ways in which a match leaves the site, for its pages and for the API."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from competitions.contests.permissions import User
from competitions.errors import Refused
from competitions.matches.live.programmes import may_watch
from competitions.matches.models import Match
from competitions.matches.selectors import MatchView, match_address, open_replay
from racecraft.accounts.views.common import absolute_url
from racecraft.pages.views.common import attachment
from racecraft.portable.page import offline_page
from simulation.errors import BadInput
from simulation.replay import Replay


def offline_download(user: User, match: Match) -> HttpResponse | None:
    """None until the match has finished."""
    file = open_replay(user, match)
    if file is None:
        return None
    title = f"{match.competition.title} · Match {match.pk}"
    try:
        with file, Replay(file) as replay:
            page = offline_page(replay, title=title)
    except BadInput as error:
        raise Refused(str(error)) from error
    return attachment(f"match-{match.pk}.html", page.encode())


def embedding(request: HttpRequest, match: MatchView) -> dict[str, str] | None:
    """Its address and the snippet for another site. None unless anybody may watch it."""
    if not may_watch(AnonymousUser(), match.pk, match.competition.slug):
        return None
    url = absolute_url(request, match_address(match.competition, match.pk, "match_embed"))
    html = render_to_string("viewer/sharing/snippet.html", {"url": url, "match": match})
    return {"url": url, "html": html.strip()}
