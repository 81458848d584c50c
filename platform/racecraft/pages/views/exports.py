"""Standings as files, and a competition's archive."""

from collections.abc import AsyncIterator, Iterator, Sequence

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from competitions.errors import Refused
from competitions.standings import selectors
from competitions.standings.exports.archiving import archive_for
from competitions.standings.exports.formats import as_csv, as_latex, as_xlsx
from competitions.standings.exports.selectors import current_sheets
from competitions.standings.exports.sheets import Sheet, sheets_of
from racecraft.pages.views.common import attachment, competition_at, found, managed_competition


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
def archive(request: HttpRequest, slug: str) -> HttpResponseBase:
    competition = competition_at(request, slug)
    try:
        pieces = archive_for(request.user, competition)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(competition)
    return StreamingHttpResponse(
        _one_by_one(pieces),
        content_type="application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, f"{slug}.archive")},
    )


async def _one_by_one(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django gathers the whole of an ordinary iterator before it sends anything."""
    next_piece = sync_to_async(lambda: next(pieces, None))
    while (piece := await next_piece()) is not None:
        yield piece


def _file(request: HttpRequest, sheets: Sequence[Sheet], name: str, suffix: str) -> HttpResponse:
    """A workbook holds every table. The other formats hold the one that the query string names."""
    if suffix == "xlsx":
        return attachment(f"{name}.xlsx", as_xlsx(sheets))
    write = found({"csv": as_csv, "tex": as_latex}.get(suffix))
    sheet = found({sheet.key: sheet for sheet in sheets}.get(request.GET.get("stage", "")))
    stem = f"{name}-{sheet.key}" if sheet.key else name
    return attachment(f"{stem}.{suffix}", write(sheet))
