"""Playings of a stage that only its organizers see: rejudges and rehearsals."""

from functools import partial
from typing import Annotated, Any

from ninja import Field, File, Query, Schema, UploadedFile

from competitions.contests import rehearsals, rejudging
from competitions.contests.models import Rejudge
from competitions.contests.selectors import Progress, rehearsals_of, stage_progress
from competitions.matches.selectors import describe, visible_matches
from competitions.standings.previews import Preview, preview_of, rehearsed_standings
from racecraft.api.access import ApiRequest
from racecraft.api.areas.matches import ListedMatchOut
from racecraft.api.areas.standings import MoveOut, Rows, StandingsOut
from racecraft.api.calls import (
    COMPETITION,
    NO_REASON,
    STAGE,
    Area,
    OptionalReasonIn,
    Page,
    PagePath,
    Paging,
    ReasonIn,
    in_place,
)
from racecraft.api.lookups import found, managed_at, stage_in
from racecraft.pipeline.limits import UPLOADS

router = Area("Rejudges and rehearsals")

REJUDGE = f"{COMPETITION}/rejudges/{{int:id}}"


class PreviewOut(Schema):
    in_stage: list[MoveOut]
    overall: list[MoveOut] | None = Field(description="Null while no other stage has finished.")
    would_make_cut: list[str]
    would_miss_cut: list[str]
    also_to_rejudge: list[str] = Field(description="Other stages on a venue that it replaces.")
    reseeds: bool = Field(description="The next stage's bracket would change.")


class PlayingOut(Schema):
    id: int
    stage: str = Field(validation_alias="stage.key")
    state: Annotated[Rejudge.State, in_place(Rejudge.State)]
    page: PagePath


class RejudgeOut(PlayingOut):
    progress: Progress
    preview: PreviewOut | None = Field(description="While it is open and has been played whole.")

    @staticmethod
    def resolve_progress(rejudge: Rejudge) -> Progress:
        return stage_progress(rejudge)

    @staticmethod
    def resolve_preview(rejudge: Rejudge, context: dict[str, Any]) -> Preview | None:
        return preview_of(context["request"].auth, rejudge)


def _rejudge(request: ApiRequest, slug: str, id: int) -> Rejudge:
    rejudges = Rejudge.objects.filter(stage__competition=managed_at(request, slug))
    return found(rejudges.filter(pk=id).first(), f"rejudge {id} in {slug!r}")


@router.post(f"{STAGE}/rejudge", response={201: RejudgeOut})
def start_rejudge(request: ApiRequest, slug: str, key: str) -> object:
    """Play a finished stage again, out of public sight. If one is open already, give that."""
    stage = stage_in(managed_at(request, slug), key)
    return rejudging.start_rejudge(actor=request.auth, stage=stage)


@router.post(f"{STAGE}/rejudge/{{int:place}}", response={201: RejudgeOut}, throttle=UPLOADS)
def rejudge_on_another_venue(
    request: ApiRequest, slug: str, key: str, place: int, file: File[UploadedFile]
) -> object:
    """With this file for the stage's venue at `place`, from 0. Applying it makes the change."""
    stage = stage_in(managed_at(request, slug), key)
    replacement = rejudging.Replacement(place, file.name or "", file.read())
    return rejudging.start_rejudge(actor=request.auth, stage=stage, replacement=replacement)


@router.get(REJUDGE, response=RejudgeOut)
def get_rejudge(request: ApiRequest, slug: str, id: int) -> object:
    """Its progress, and who would move if it were applied."""
    return _rejudge(request, slug, id)


@router.get(f"{REJUDGE}/standings", response=StandingsOut)
def get_rehearsed_standings(request: ApiRequest, slug: str, id: int, rows: Query[Rows]) -> object:
    """The table of a rehearsed stage, once all its matches have been played."""
    standings = rehearsed_standings(request.auth, _rejudge(request, slug, id))
    return rows.of(found(standings, f"played rehearsal {id}"))


@router.get(f"{REJUDGE}/matches", response=Page[ListedMatchOut])
def list_rejudged_matches(request: ApiRequest, slug: str, id: int, paging: Query[Paging]) -> object:
    """The copies that it plays."""
    matches = visible_matches(request.auth).filter(rejudge=_rejudge(request, slug, id))
    return paging.of(matches, partial(describe, request.auth))


@router.post(f"{REJUDGE}/apply", response=RejudgeOut)
def apply_rejudge(request: ApiRequest, slug: str, id: int, body: ReasonIn) -> object:
    """All its results become the stage's. The old matches keep theirs."""
    rejudging.apply_rejudge(actor=request.auth, rejudge=_rejudge(request, slug, id), **dict(body))
    return _rejudge(request, slug, id)


@router.post(f"{REJUDGE}/drop", response=RejudgeOut)
def drop_rejudge(
    request: ApiRequest, slug: str, id: int, body: OptionalReasonIn = NO_REASON
) -> object:
    """None of its results will count."""
    rejudging.drop_rejudge(actor=request.auth, rejudge=_rejudge(request, slug, id), **dict(body))
    return _rejudge(request, slug, id)


@router.get(f"{COMPETITION}/rehearsal", response=Page[PlayingOut])
def get_rehearsal(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """The stages that it has reached. Each is read as a rejudge is, by its `id`."""
    return paging.of(rehearsals_of(managed_at(request, slug)))


@router.post(f"{COMPETITION}/rehearsal", response={201: Page[PlayingOut]})
def start_rehearsal(request: ApiRequest, slug: str) -> object:
    """Play the stages to come with the baselines alone, in place of any earlier rehearsal."""
    competition = managed_at(request, slug)
    rehearsals.start_rehearsal(actor=request.auth, competition=competition)
    return Paging().of(rehearsals_of(competition))


@router.delete(f"{COMPETITION}/rehearsal", response={204: None})
def discard_rehearsal(request: ApiRequest, slug: str) -> None:
    """Its matches that are still to be played are cancelled."""
    rehearsals.discard_rehearsal(actor=request.auth, competition=managed_at(request, slug))
