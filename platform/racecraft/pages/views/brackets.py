"""A knockout's bracket."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from competitions.standings.brackets import can_see_bracket, rounds_of
from racecraft.pages.views.common import competition_at, render_in


@require_safe
def bracket(
    request: HttpRequest, slug: str, key: str, round: int | None = None, tie: int = 0
) -> HttpResponse:
    competition = competition_at(request, slug)
    stage = get_object_or_404(competition.stages, key=key)
    if not stage.kind.has_bracket:
        raise Http404
    is_visible = can_see_bracket(request.user, stage)
    rounds = rounds_of(stage, round, tie) if is_visible else []
    if round is not None and not rounds:
        raise Http404
    return render_in(
        request, competition, "bracket", stage=stage, rounds=rounds, is_part=round is not None
    )
