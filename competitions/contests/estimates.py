"""How many matches a stage will have and how long they will take, before it starts."""

import math
from dataclasses import dataclass
from statistics import fmean, median
from urllib.parse import urlencode

from django.db.models import Count, F, OuterRef, Subquery

from competitions.contests.fields import expected_field_size
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.pictures import remembered
from competitions.matches.models import Match, Result, SeatResult
from competitions.matches.presence import live_workers
from competitions.shows.holds import hold_on
from simulation.schooling.rules import lessons_in_ticks

MEASURED = 200  # of the latest matches
ENOUGH = 10  # of full length, for more than a guess
# Each rival makes a seat's tick dearer: by half among twenty, in docs/performance.md.
CROWDING = 0.025


@dataclass(frozen=True)
class Speed:
    """What a worker takes. The defaults are for a simple controller, from the same page."""

    tick_seconds: float = 15e-6  # for one seat
    seat_seconds: float = 0.05  # to start and end it, and to save its result
    measured: int = 0  # the full matches behind these

    def seconds(self, seats: float, ticks: float) -> float:
        return seats * self.seat_seconds + _work(seats, ticks) * self.tick_seconds


@dataclass(frozen=True)
class Estimate:
    field_size: int
    matches: int
    seconds: float
    workers: int  # alive now; with none, `seconds` is for one
    measured: int
    can_field_grow: bool

    @property
    def is_rough(self) -> bool:
        return self.measured < ENOUGH


def estimates_for(competition: Competition) -> dict[int, Estimate]:
    """For its ranked stages that have not started, by their ids."""
    waiting = [stage for stage in competition.stages.all() if stage.state == Stage.State.WAITING]
    if not waiting:
        return {}
    speed, workers = _measured_speed(competition), live_workers().count()
    estimates, field_size = {}, None
    for stage in waiting:
        field_size = expected_field_size(stage, field_size)
        estimates[stage.pk] = _estimate(stage, field_size, speed, workers)
    return estimates


def estimate_for(stage: Stage) -> Estimate | None:
    """None unless it is a saved, ranked stage that has not started."""
    if not stage.pk or stage.state != Stage.State.WAITING:
        return None
    speed, workers = _measured_speed(stage.competition), live_workers().count()
    return _estimate(stage, expected_field_size(stage), speed, workers)


def typical_ticks(stage: Stage, venue: Venue) -> int:
    rules = stage.spec.rules
    what = f"ticks/{urlencode(rules)}"
    return remembered(venue, what, lambda: stage.task.typical_ticks(venue.load(), rules))


def _estimate(stage: Stage, field_size: int, speed: Speed, workers: int) -> Estimate:
    size = stage.kind.size(stage.spec, field_size)
    seconds = 0.0
    if size.matches:
        ticks = fmean(typical_ticks(stage, venue) for venue in stage.venues())
        ticks += lessons_in_ticks(stage.spec.rules)
        turns = math.ceil(size.matches / max(workers, 1))
        seconds = turns * speed.seconds(size.seats / size.matches, ticks)
    is_open = not stage.competition.is_closed
    return Estimate(field_size, size.matches, seconds, workers, speed.measured, is_open)


def _measured_speed(competition: Competition) -> Speed:
    """From its latest matches, of any kind: they tell of these controllers on these workers."""
    finished = competition.matches.filter(state=Match.State.FINISHED).order_by("-pk")
    finished = finished.exclude(hold_on(competition).matches)
    latest = list(finished.values_list("pk", flat=True)[:MEASURED])
    seats = SeatResult.objects.filter(result=OuterRef("pk")).values("result")
    size = seats.annotate(size=Count("pk")).values("size")
    results = (
        Result.objects.filter(match__in=latest, ticks__gt=0, match__started_at__isnull=False)
        .annotate(size=Subquery(size), kind=F("match__kind"), start=F("match__started_at"))
        .filter(size__gt=0)
        .annotate(rules=F("match__rules"))
        .values_list(
            "kind", "size", "ticks", "rules", "wall_seconds", "start", "created_at", named=True
        )
    )
    if not results:
        return Speed()
    work = sum(_work(each.size, each.ticks + lessons_in_ticks(each.rules)) for each in results)
    overheads = [
        ((each.created_at - each.start).total_seconds() - each.wall_seconds) / each.size
        for each in results
    ]
    return Speed(
        tick_seconds=sum(each.wall_seconds for each in results) / work,
        seat_seconds=max(median(overheads), 0),
        measured=sum(each.kind != Match.Kind.CHECK for each in results),
    )


def _work(seats: float, ticks: float) -> float:
    return seats * ticks * (1 + CROWDING * (seats - 1))
