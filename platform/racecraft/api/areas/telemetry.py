"""A seat's telemetry and output by tick, and ghost races."""

from ninja import Field, Query, Schema

from competitions.matches import ghosts
from competitions.matches.models import SeatResult
from competitions.matches.selectors import match_for
from competitions.matches.telemetry import printed_in, seat_result
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, STAGE, Area, Count, Id, Page, Paging, Plain
from racecraft.api.lookups import competition_at, found, stage_in
from racecraft.pages.views.common import attachment
from racecraft.pages.views.telemetry import csv_response

router = Area("Telemetry and ghosts")

SEAT = "/matches/{int:id}/seats/{int:seat}"


class PrintedOut(Plain):
    tick: int = Field(description="-1 before the start.")
    text: str


class Runs(Schema):
    run: list[Id] = Field(description="A solo match's id. Repeat it for each run.")


class FieldFilter(Paging):
    venue: Id
    repeat: Count = Field(0, description="Which of the venue's seeds, from 0.")


def _seat(request: ApiRequest, id: int, seat: int) -> SeatResult:
    match = found(match_for(request.auth, id), f"match {id} that you may see")
    return found(seat_result(request.auth, match, seat), f"result for seat {seat} of match {id}")


@router.download(f"{SEAT}/telemetry", "text/csv")
def download_telemetry(request: ApiRequest, id: int, seat: int) -> object:
    """CSV, with a row per tick: what the seat sensed, did and printed. Seats count from 0. It is
    for the seat's team and the organizers, and on a hidden venue for the organizers alone."""
    return csv_response(request.auth, _seat(request, id, seat))


@router.get(f"{SEAT}/output", response=Page[PrintedOut])
def list_output(request: ApiRequest, id: int, seat: int, paging: Query[Paging]) -> object:
    """What the seat printed, by tick, for those who may have its telemetry."""
    printed = printed_in(_seat(request, id, seat))
    return paging.of(printed, lambda part: [{"tick": tick, "text": text} for tick, text in part])


@router.download(f"{COMPETITION}/ghosts", **PUBLIC)
def download_ghost_race(request: ApiRequest, slug: str, wanted: Query[Runs]) -> object:
    """Solo runs of one venue, merged into a replay for `racecraft watch`."""
    race = ghosts.race_of(request.auth, competition_at(request, slug), wanted.run)
    return attachment(f"{slug}-ghosts.replay", race.open().read())


@router.get(f"{STAGE}/ghosts", response=Page[int], **PUBLIC)
def list_stage_ghosts(
    request: ApiRequest, slug: str, key: str, wanted: Query[FieldFilter]
) -> object:
    """The id of each entrant's run on one venue and seed of a time trial, the best first."""
    stage = stage_in(competition_at(request, slug), key)
    return wanted.of(ghosts.stage_field(request.auth, stage, wanted.venue, wanted.repeat))
