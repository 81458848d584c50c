"""The front page and the list of competitions."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from competitions.contests import selectors
from competitions.standings.selectors import recent_publications
from racecraft.pages.views.common import paged

COMPETITIONS_SHOWN = 6
LEADERBOARDS_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    shown = paged(request, selectors.competitions(request.user), COMPETITIONS_SHOWN)
    newer = recent_publications(request.user).filter(
        competition=OuterRef("competition"), number__gt=OuterRef("number")
    )
    context = {
        "competitions": shown,
        "open_competitions": [competition for competition in shown if competition.takes_uploads],
        "publications": recent_publications(request.user).exclude(Exists(newer))[
            :LEADERBOARDS_SHOWN
        ],
    }
    return render(request, "pages/home.html", context)


@require_safe
def competitions(request: HttpRequest) -> HttpResponse:
    page = paged(request, selectors.competitions(request.user), size=24)
    return render(request, "pages/competitions.html", {"competitions": page})
