"""What the viewer's telemetry panel asks for, and the same as a CSV file."""

from collections.abc import AsyncIterator, Generator

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from competitions.contests.permissions import User
from competitions.errors import Refused
from competitions.matches.models import SeatResult
from competitions.matches.selectors import match_for
from competitions.matches.telemetry import open_telemetry, seat_result
from racecraft.pages.views.common import found
from simulation.telemetry.answers import answer
from simulation.telemetry.sheet import csv_parts


@never_cache
@require_safe
def part(request: HttpRequest, pk: int, seat: int, path: str) -> HttpResponseBase:
    row = found(seat_result(request.user, found(match_for(request.user, pk)), seat))
    try:
        if path == "csv":
            return csv_response(request.user, row)
        with open_telemetry(request.user, row) as telemetry:
            return HttpResponse(to_json(answer(telemetry, path)), content_type="application/json")
    except Refused as refusal:
        return JsonResponse({"detail": str(refusal)}, status=404)


def csv_response(user: User, row: SeatResult) -> StreamingHttpResponse:
    """A long match's file would not fit in memory, so it is sent as it is made."""

    def parts() -> Generator[bytes, None, None]:
        with open_telemetry(user, row) as telemetry:
            yield from csv_parts(telemetry)

    async def sent(part: bytes) -> AsyncIterator[bytes]:
        try:
            while part:
                yield part
                part = await sync_to_async(next)(rest, b"")  # type: ignore[call-arg]
        finally:
            await sync_to_async(rest.close)()

    rest = parts()
    name = f"match-{row.result.match_id}-seat-{row.seat.index}.csv"
    return StreamingHttpResponse(
        sent(next(rest)),  # a refusal comes with the first part, while it can still be the answer
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
