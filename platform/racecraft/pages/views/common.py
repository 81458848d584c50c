"""What the views of all areas share."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from competitions.contests.models import Competition
from competitions.contests.permissions import can_manage, require
from competitions.contests.selectors import competition_for, disqualification_of
from simulation.registry import get_discipline

PAGE_SIZE = 50

T = TypeVar("T")


def found(thing: T | None) -> T:
    if thing is None:
        raise Http404
    return thing


def competition_at(request: HttpRequest, slug: str) -> Competition:
    return found(competition_for(request.user, slug))


def managed_competition(request: HttpRequest, slug: str) -> Competition:
    competition = competition_at(request, slug)
    require(can_manage(request.user, competition))
    return competition


def paged(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def attachment(filename: str, data: bytes) -> HttpResponse:
    """Not a `FileResponse`: under ASGI that reads its whole file too, and logs a warning."""
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(data, content_type="application/octet-stream", headers=headers)


def render_in(
    request: HttpRequest, competition: Competition, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """A page under a competition's heading and tabs."""
    frame = {
        "competition": competition,
        "discipline": get_discipline(competition.discipline),
        "manages": can_manage(request.user, competition),
        "disqualification": disqualification_of(request.user, competition),
    }
    return render(request, f"pages/{template}.html", frame | context, status=status)
