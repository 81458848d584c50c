"""What the views of all areas share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import IntegerField, ModelChoiceField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from competitions.contests.models import Competition
from competitions.contests.permissions import can_manage, is_frozen_for, require
from competitions.contests.selectors import competition_for, entrant_of
from competitions.entries.windows import Window
from competitions.errors import Refused
from competitions.shows.selectors import open_show
from simulation.registry import get_discipline

PAGE_SIZE = 50

T = TypeVar("T")

require_safe_or_POST = require_http_methods(["GET", "HEAD", "POST"])


@contextmanager
def reporting_refusal(request: HttpRequest) -> Iterator[None]:
    """For a view that redirects either way. The page that it leads to gives the reason."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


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


def number_in(request: HttpRequest, name: str, highest: int = 2**31 - 1) -> int | None:
    """From the query string. Anything but a whole number in range names no page."""
    field = IntegerField(min_value=1, max_value=highest, required=False)
    try:
        return field.clean(request.GET.get(name))
    except ValidationError as error:
        raise Http404 from error


def chosen(request: HttpRequest, name: str, among: QuerySet[Any], by: str = "pk") -> Any:
    """The one that the query string names, or None if it names none."""
    try:
        return ModelChoiceField(among, to_field_name=by).to_python(request.GET.get(name))
    except ValidationError as error:
        raise Http404 from error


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
    entrant = entrant_of(request.user, competition)
    frame = {
        "window": Window.of(competition, entrant),
        "is_frozen": is_frozen_for(request.user, competition),
        "current_show": open_show(competition),
        "competition": competition,
        "discipline": get_discipline(competition.discipline),
        "manages": can_manage(request.user, competition),
        "disqualification": entrant.disqualification if entrant else "",
    }
    return render(request, f"pages/{template}.html", frame | context, status=status)
