"""A competition's stages, and how far each has come."""

from datetime import datetime

from ninja import Field, Query, Schema

from competitions.contests.models import Stage
from competitions.contests.selectors import Progress, stage_progress
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, STAGE, Area, Page, Paging
from racecraft.api.lookups import competition_at, stage_in
from simulation.scoring.template import StageSpec

router = Area("Stages")


class ListedStageOut(Schema):
    key: str
    title: str
    description: str = Field(description="Its format and its ranking rule.")
    state: Stage.State
    definition: StageSpec = Field(validation_alias="spec")
    edition: int = Field(description="Which playing of it counts.")
    is_broadcast: bool
    starts_at: datetime | None
    started_at: datetime | None
    finished_at: datetime | None


class StageOut(ListedStageOut):
    venue_ids: list[int]
    progress: Progress

    @staticmethod
    def resolve_venue_ids(stage: Stage) -> list[int]:
        return [venue.pk for venue in stage.venues()]

    @staticmethod
    def resolve_progress(stage: Stage) -> Progress:
        return stage_progress(stage)


@router.get(f"{COMPETITION}/stages", response=Page[ListedStageOut], **PUBLIC)
def list_stages(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """In their running order."""
    return paging.of(competition_at(request, slug).stages.all())


@router.get(STAGE, response=StageOut, **PUBLIC)
def get_stage(request: ApiRequest, slug: str, key: str) -> object:
    """With its venues, and its matches counted by state."""
    return stage_in(competition_at(request, slug), key)
