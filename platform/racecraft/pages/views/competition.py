"""What everybody may read about a competition."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from competitions.contests.permissions import visible_entrants
from competitions.contests.pictures import venue_png
from competitions.contests.selectors import venues_for
from competitions.entries.selectors import entries_of
from competitions.standings.selectors import practice_standings, publications_of
from racecraft.pages.views.common import competition_at, paged, render_in
from racecraft.pages.views.entries import entering

PRACTICE_ROWS_SHOWN = 10
ENTRANTS_SHOWN = 24
LATEST_SHOWN = 3


@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    practice = practice_standings(competition, request.user)
    return render_in(
        request,
        competition,
        "competition",
        venues=venues_for(request.user, competition),
        entrants=paged(request, visible_entrants(request.user, competition), ENTRANTS_SHOWN),
        practice=practice,
        practice_rows=practice.rows[:PRACTICE_ROWS_SHOWN],
        publications=publications_of(competition)[:LATEST_SHOWN],
        own_entries=entries_of(request.user, competition)[:LATEST_SHOWN],
        **entering(competition),
    )


@require_safe
@cache_control(private=True, max_age=600)
def venue_picture(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    competition = competition_at(request, slug)
    venue = get_object_or_404(competition.venues.defer("document"), pk=pk)
    return HttpResponse(venue_png(request.user, venue), content_type="image/png")
