"""What the viewer's telemetry panel asks for, and the same as a CSV file."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from competitions.contests.permissions import User
from competitions.errors import Refused
from competitions.matches.models import SeatResult
from competitions.matches.selectors import match_for
from competitions.matches.telemetry import open_telemetry, seat_result
from racecraft.pages.views.common import found
from racecraft.pipeline.streaming import streamed_attachment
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

    def parts() -> Iterator[bytes]:
        with open_telemetry(user, row) as telemetry:
            yield from csv_parts(telemetry)

    name = f"match-{row.result.match_id}-seat-{row.seat.index}.csv"
    return streamed_attachment(name, parts(), "text/csv; charset=utf-8")
