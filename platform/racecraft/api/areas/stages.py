"""A competition's stages: their design, and how far each has come."""

from datetime import datetime
from typing import Annotated, Any

from ninja import Field, Query, Schema
from pydantic import AwareDatetime

from competitions.contests import stages
from competitions.contests.cautions import cautions
from competitions.contests.estimates import estimates_for
from competitions.contests.models import Stage
from competitions.contests.permissions import is_frozen_for
from competitions.contests.selectors import Progress, stage_progress
from competitions.errors import Refused
from competitions.shows.holds import hold_on
from racecraft.api.access import ApiRequest
from racecraft.api.calls import (
    COMPETITION,
    PUBLIC,
    STAGE,
    Area,
    Count,
    Id,
    In,
    Page,
    Paging,
    example,
    in_place,
)
from racecraft.api.lookups import competition_at, managed_at, stage_in
from simulation.scoring.template import StageSpec

router = Area("Stages")


class ListedStageOut(Schema):
    key: str
    title: str
    description: str = Field(description="Its format and its ranking rule.")
    state: Annotated[Stage.State, in_place(Stage.State)]
    definition: StageSpec = Field(validation_alias="spec")
    edition: int = Field(description="Which playing of it counts.")
    is_broadcast: bool
    starts_at: datetime | None
    started_at: datetime | None
    finished_at: datetime | None


class StageOut(ListedStageOut):
    venue_ids: list[int]
    progress: Progress | None = Field(description="Null while it is frozen for you, or held.")

    @staticmethod
    def resolve_venue_ids(stage: Stage) -> list[int]:
        return [venue.pk for venue in stage.venues()]

    @staticmethod
    def resolve_progress(stage: Stage, context: dict[str, Any]) -> Progress | None:
        if hold_on(stage.competition).covers(stage):
            return None
        is_frozen = is_frozen_for(context["request"].auth, stage.competition)
        return None if is_frozen and not stage.is_broadcast else stage_progress(stage)


class EstimateOut(Schema):
    field_size: int
    can_field_grow: bool
    matches: int
    seconds: float
    workers: int = Field(description="Alive now. With none, `seconds` is for one.")
    is_rough: bool = Field(description="Too few matches have been timed here.")
    cautions: list[str] = Field(description="What you may not have meant.")


class DesignIn(In):
    """A field that is left out stays as it is, or in a new stage is as in practice."""

    model_config = example(title="Final", kind="races", repeats=2, rules={"laps": 3})

    title: str = ""
    kind: str = Field("", description="A name from /stage-kinds.")
    venues: list[Id] = Field([], description="In playing order. A new stage has all hidden ones.")
    repeats: Count = 1
    rules: dict[str, bool | int | float | str | None] = {}
    limits: dict[str, float] = Field({}, description="In seconds and bytes, named as in the kit.")
    field_size: Count | None = Field(None, description="The cut from the stage before.")
    baselines: list[str] = Field([], description="Names of samples and uploaded baselines.")
    starts_at: AwareDatetime | None = None
    points: list[Count] = Field([], description="For races, by finishing position.")
    grid_size: Count = 0
    match_points: list[Count] = Field([], description="For a win, a draw and a loss.")
    opponents: list[str] = Field([], description="For sparring: names of samples.")
    drawn: bool = Field(False, description="For a knockout: by lot, and not seeded.")
    single_leg: bool = Field(False, description="For a knockout: a meeting is one match.")


class IndexIn(In):
    index: Count = Field(description="Its new place among the stages. Practice keeps 0.")


class NewsOut(Schema):
    news: str = Field(description="What else this changed, if anything.")


@router.get(f"{COMPETITION}/stages", response=Page[ListedStageOut], **PUBLIC)
def list_stages(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """In their running order."""
    return paging.of(competition_at(request, slug).stages.all())


@router.get(STAGE, response=StageOut, **PUBLIC)
def get_stage(request: ApiRequest, slug: str, key: str) -> object:
    """With its venues, and its matches counted by state."""
    return stage_in(competition_at(request, slug), key)


@router.post(f"{COMPETITION}/stages", response={201: StageOut})
def add_stage(request: ApiRequest, slug: str, body: DesignIn) -> object:
    """A ranked one, after the others. This and the calls below are for its organizers."""
    return stages.add_stage(
        actor=request.auth, competition=managed_at(request, slug), **body.given()
    )


@router.patch(STAGE, response=StageOut)
def edit_stage(request: ApiRequest, slug: str, key: str, body: DesignIn) -> object:
    """Until it starts. A change to what practice plays starts practice again."""
    stage = stage_in(managed_at(request, slug), key)
    return stages.edit_stage(actor=request.auth, stage=stage, **body.given())


@router.delete(STAGE, response=NewsOut)
def remove_stage(request: ApiRequest, slug: str, key: str) -> object:
    """A ranked one that has not started."""
    stage = stage_in(managed_at(request, slug), key)
    return {"news": stages.remove_stage(actor=request.auth, stage=stage)}


@router.post(f"{STAGE}/move", response=NewsOut)
def move_stage(request: ApiRequest, slug: str, key: str, body: IndexIn) -> object:
    """Among those that have not started."""
    stage = stage_in(managed_at(request, slug), key)
    return {"news": stages.move_stage(actor=request.auth, stage=stage, index=body.index)}


@router.get(f"{STAGE}/estimate", response=EstimateOut)
def get_estimate(request: ApiRequest, slug: str, key: str) -> object:
    """How many matches it will have and how long they will take, before it starts."""
    stage = stage_in(managed_at(request, slug), key)
    estimate = estimates_for(stage.competition).get(stage.pk)
    if not estimate:
        raise Refused("Only a ranked stage that has not started has an estimate.")
    return vars(estimate) | {"is_rough": estimate.is_rough, "cautions": cautions(stage)}
