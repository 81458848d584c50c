"""The organizers' report of entries with the same code."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from competitions.entries.overlaps import MIN_PERCENT
from competitions.entries.similarity import MAX_SOURCE_BYTES, similarity_report
from racecraft.pages.views.common import managed_competition, paged, render_in


@require_safe
@login_required
def report(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    found = similarity_report(request.user, competition)
    return render_in(
        request,
        competition,
        "similarity",
        report=found,
        pairs=paged(request, found.similar),
        min_percent=MIN_PERCENT,
        max_kilobytes=MAX_SOURCE_BYTES // 1000,
    )
