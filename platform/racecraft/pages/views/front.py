"""The front page and the list of competitions."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from competitions.contests import selectors
from competitions.contests.listing import Group, competitions_in
from competitions.contests.models import Competition
from competitions.entries.windows import Window
from competitions.shows.selectors import running_shows
from competitions.standings.selectors import recent_publications
from racecraft.pages.views.common import paged

SHOWN_OF_EACH = 4
LEADERBOARDS_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    shown = {
        group: Paginator(competitions_in(request.user, group), SHOWN_OF_EACH).page(1)
        for group in Group
    }
    context = {
        "groups": [(group, page) for group, page in shown.items() if page],
        "open_competitions": _open(shown[Group.LIVE]) or _open(shown[Group.FINISHED]),
        "shows": running_shows(request.user)[:SHOWN_OF_EACH],
        "publications": recent_publications(request.user)[:LEADERBOARDS_SHOWN],
    }
    return render(request, "pages/home.html", context)


def _open(listed: Iterable[Competition]) -> list[Competition]:
    """A finished one, such as the demo, may keep its practice open."""
    return [each for each in listed if Window.of(each).takes_uploads]


@require_safe
def competitions(request: HttpRequest) -> HttpResponse:
    user, group = request.user, request.GET.get("show", "")
    if group and group not in Group.values:
        raise Http404
    listed = competitions_in(user, group) if group else selectors.competitions(user)
    context = {
        "competitions": paged(request, listed, size=24),
        "groups": [each for each in Group if each != Group.MINE or user.is_authenticated],
        "shown": group,
    }
    return render(request, "pages/competitions.html", context)
