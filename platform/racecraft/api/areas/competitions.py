"""Competitions, and the disciplines and templates that they are made from."""

from datetime import datetime
from typing import Any

from ninja import Field, Query, Schema

from competitions.contests import creation, selectors
from competitions.contests.models import Competition
from competitions.contests.permissions import can_manage
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, In, Page, PagePath, Paging
from racecraft.api.lookups import competition_at
from simulation.discipline import Discipline
from simulation.registry import discipline_names, get_discipline
from simulation.scoring.template import StageSpec

router = Area("Competitions")


class DisciplineOut(Schema):
    name: str
    title: str
    engine_version: int
    score_unit: str
    higher_is_better: bool
    max_seats: int
    venues: list[str] = Field(validation_alias="venue_names")
    samples: list[str] = Field(validation_alias="sample_names")
    languages: list[str] = Field(description="Those with a starter.")
    rules: dict[str, str] = Field(validation_alias="describe_rules")

    @staticmethod
    def resolve_languages(discipline: Discipline) -> list[str]:
        return list(discipline.starters())


class NumberOut(Schema):
    name: str
    label: str
    low: int
    high: int
    default: int


class TemplateOut(Schema):
    discipline: str
    slug: str
    title: str = Field(validation_alias="template.title")
    description: str = Field(validation_alias="template.description")
    baselines: list[str] = Field(description="The samples worth measuring against.")
    stages: list[StageSpec] = Field(validation_alias="template.stages")
    numbers: list[NumberOut] = Field(description="What can be adjusted when creating from it.")

    @staticmethod
    def resolve_numbers(choice: selectors.TemplateChoice) -> list[dict[str, Any]]:
        template = choice.template
        return [vars(number) | {"default": template.default(number)} for number in template.numbers]


class ListedOut(Schema):
    slug: str
    title: str
    discipline: str
    visibility: Competition.Visibility
    takes_uploads: bool
    opens_at: datetime | None
    closes_at: datetime | None
    page: PagePath


class CompetitionOut(ListedOut):
    description: str = Field(description="Markdown, as the organizer typed it. Not sanitized.")
    rules: str = Field(description="Likewise.")
    time_zone: str
    uploads_per_day: int | None
    uploads_in_total: int | None
    max_team_size: int
    counting: Competition.Counting
    practice_stays_open: bool
    closed_at: datetime | None
    frozen_at: datetime | None
    released_at: datetime | None = Field(description="When its hidden venues became public.")
    can_manage: bool = Field(description="You are one of its organizers.")

    @staticmethod
    def resolve_can_manage(competition: Competition, context: dict[str, Any]) -> bool:
        return can_manage(context["request"].auth, competition)


class CompetitionIn(In):
    discipline: str = "circuit"
    template: str
    title: str
    slug: str
    baselines: list[str] = []
    numbers: dict[str, int] = Field({}, description="By the names that its template lists.")
    practice_stays_open: bool = False


@router.get("/disciplines", response=Page[DisciplineOut], **PUBLIC)
def list_disciplines(request: ApiRequest, paging: Query[Paging]) -> object:
    """The kinds of contest, with the venues, samples and rules of each."""
    return paging.of([get_discipline(name) for name in discipline_names()])


@router.get("/templates", response=Page[TemplateOut], **PUBLIC)
def list_templates(request: ApiRequest, paging: Query[Paging]) -> object:
    """The ready-made competitions."""
    return paging.of(selectors.template_choices())


@router.get("/competitions", response=Page[ListedOut], **PUBLIC)
def list_competitions(request: ApiRequest, paging: Query[Paging]) -> object:
    """The public competitions, and those that you organize or take part in, newest first."""
    return paging.of(selectors.competitions(request.auth))


@router.post("/competitions", response={201: CompetitionOut})
def create_competition(request: ApiRequest, body: CompetitionIn) -> object:
    """From a template. For organizers."""
    return creation.create_competition(actor=request.auth, **dict(body))


@router.get(COMPETITION, response=CompetitionOut, **PUBLIC)
def get_competition(request: ApiRequest, slug: str) -> object:
    """Its texts, times and quotas."""
    return competition_at(request, slug)
