"""The operator's page: workers, queue, throughput and faults across the site."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from racecraft.monitoring.overview import overview_for
from racecraft.monitoring.work import Minute
from racecraft.pages.charts import GRID_LINES
from racecraft.pages.curves import Panel, panel_of


@dataclass(frozen=True)
class Throughput:
    matches: int
    faults: int
    mean_seconds: float
    chart: Panel


@require_safe
@login_required
def operations(request: HttpRequest) -> HttpResponse:
    overview = overview_for(request.user)
    throughput = _throughput(overview.minutes) if overview.minutes else None
    return render(request, "pages/operations.html", {"site": overview, "throughput": throughput})


def _throughput(minutes: list[Minute]) -> Throughput:
    counts = [minute.matches for minute in minutes]
    return Throughput(
        matches=sum(counts),
        faults=sum(minute.faults for minute in minutes),
        mean_seconds=sum(minute.seconds for minute in minutes) / max(sum(counts), 1),
        # Never so low that the grid would mark parts of a match.
        chart=panel_of("Matches a minute", range(len(counts)), [counts], up_to=GRID_LINES),
    )
