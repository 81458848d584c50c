"""Standings and grades as files, and a competition's archive."""

from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition
from competitions.errors import Refused
from competitions.standings import selectors
from competitions.standings.exports.archiving import archive_for
from competitions.standings.exports.formats import file_of
from competitions.standings.exports.grades import grades_file
from competitions.standings.exports.selectors import current_sheets
from competitions.standings.exports.sheets import Sheet, sheets_of
from racecraft.pages.views.common import attachment, competition_at, found, managed_competition
from racecraft.pipeline.streaming import streamed_attachment


@require_safe
def published(request: HttpRequest, slug: str, number: int, suffix: str) -> HttpResponse:
    board = found(selectors.publication(competition_at(request, slug), number)).board
    return _file(request, sheets_of(board), f"{slug}-publication-{number}", suffix)


@require_safe
@login_required
def current(request: HttpRequest, slug: str, suffix: str) -> HttpResponse:
    sheets = found(current_sheets(request.user, managed_competition(request, slug)))
    return _file(request, sheets, f"{slug}-current", suffix)


@require_safe
@login_required
def grades(request: HttpRequest, slug: str, suffix: str) -> HttpResponse:
    return attachment(*found(grades_file(request.user, managed_competition(request, slug), suffix)))


@require_safe
def archive(request: HttpRequest, slug: str) -> HttpResponseBase:
    competition = competition_at(request, slug)
    try:
        pieces = archive_for(request.user, competition)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(competition)
    return archive_response(competition, pieces)


def archive_response(competition: Competition, pieces: Iterator[bytes]) -> StreamingHttpResponse:
    return streamed_attachment(f"{competition.slug}.archive", pieces)


def _file(request: HttpRequest, sheets: Sequence[Sheet], name: str, suffix: str) -> HttpResponse:
    return attachment(*found(file_of(sheets, name, suffix, request.GET.get("stage", ""))))
