"""A match away from the site: as a file, and in another site's frame."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from competitions.contests.permissions import can_watch
from competitions.matches.selectors import match_address, match_for
from racecraft.pages.sharing import offline_download
from racecraft.pages.views.common import found, reporting_refusal
from racecraft.pipeline.guards import frameable


@require_safe
def offline(request: HttpRequest, pk: int) -> HttpResponse:
    match = found(match_for(request.user, pk, request.GET.get("competition", "")))
    with reporting_refusal(request):
        return found(offline_download(request.user, match))
    return redirect(match_address(match.competition, pk))


@require_safe
@frameable
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    """The same for everybody: no context processor runs, and no form in it reaches the site."""
    anybody = AnonymousUser()
    match = match_for(anybody, pk, request.GET.get("competition", ""))
    if not (match and can_watch(anybody, match)):
        return HttpResponse(render_to_string("viewer/not_public.html"), status=404)
    context = {
        "title": f"{match.competition.title} · Match {pk}",
        "request": request,
        "socket": "embed",
        "drawing": match.competition.discipline,
        "subject": pk,
        "unlisted_in": match.competition.slug,
        "sharing": {"home": match_address(match.competition, pk)},
    }
    return HttpResponse(render_to_string("viewer/window.html", context))
