"""Saves what came of an attempt, if its lease still holds."""

from collections.abc import Sequence

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from competitions.contests.locks import locked
from competitions.entries.counting import score_practice
from competitions.entries.services import record_verdict
from competitions.matches import bookkeeping, presence
from competitions.matches.leases import Lease, hand_back
from competitions.matches.models import Match, MatchSeat, Result, SeatResult, TickOutput
from competitions.matches.telemetry import pack_printed
from simulation import results
from simulation.registry import get_discipline
from simulation.seats.base import Status


def record_result(
    lease: Lease,
    match: Match,
    seats: Sequence[MatchSeat],
    played: results.MatchResult,
    replay: bytes,
) -> None:
    name = f"replays/{match.competition_id}/{match.pk}-{lease.attempt}.zip"
    result = Result(
        match=match,
        attempt=lease.attempt,
        engine_version=get_discipline(match.competition.discipline).engine_version,
        worker=presence.own_name(),
        versions=presence.versions(),
        digest=played.digest,
        ticks=played.ticks,
        sim_seconds=played.sim_seconds,
        wall_seconds=played.wall_seconds,
        replay=default_storage.save(name, ContentFile(replay)),
    )
    rows = [_seat_row(result, *pair) for pair in zip(seats, played.results, strict=True)]
    outputs = [
        TickOutput(seat_result=row, packed=pack_printed(seat.report.printed))
        for row, seat in zip(rows, played.results, strict=True)
        if seat.report.printed
    ]
    with transaction.atomic():
        if match.kind in (Match.Kind.CHECK, Match.Kind.PRACTICE):
            locked(match.competition)  # before the match's row, as organizers take them
        accepted = lease.held.update(
            state=Match.State.FINISHED, finished_at=timezone.now(), lease_expires_at=None
        )
        if accepted:
            result.save()
            SeatResult.objects.bulk_create(rows)
            TickOutput.objects.bulk_create(outputs)
            if match.kind == Match.Kind.CHECK:
                record_verdict(
                    entry=seats[0].entry,
                    passed=rows[0].status == Status.OK,
                    detail=rows[0].detail,
                    class_choices=played.results[0].report.class_choices,
                )
            elif match.kind == Match.Kind.PRACTICE:
                score_practice(seats[0].entry)
            bookkeeping.note_finish(played.wall_seconds)
    if not accepted:
        default_storage.delete(result.replay)


@transaction.atomic
def record_second_chance(lease: Lease, seats: Sequence[MatchSeat]) -> None:
    if hand_back(lease.held):
        MatchSeat.objects.filter(pk__in=[seat.pk for seat in seats]).update(had_second_chance=True)


def _seat_row(result: Result, seat: MatchSeat, played: results.SeatResult) -> SeatResult:
    return SeatResult(
        result=result,
        seat=seat,
        status=played.status,
        verdict=played.verdict,
        failed_at_tick=played.retired_at_tick,
        score=played.outcome.score,
        position=played.outcome.position,
        finished=played.outcome.finished,
        measures=played.outcome.measures,
        detail=_storable(played.detail),
        output=_storable(played.report.output),
        cpu_seconds=played.report.cpu_seconds,
        typical_tick_seconds=played.report.typical_tick_seconds,
        worst_tick_seconds=played.report.worst_tick_seconds,
    )


def _storable(text: str) -> str:
    """Databases refuse NUL and lone surrogates, and a controller can print both."""
    return text.encode(errors="replace").decode().replace("\0", "\N{REPLACEMENT CHARACTER}")
