"""What competitions are made from."""

from typing import Any

from ninja import Field, Query, Schema

from competitions.contests import selectors
from competitions.contests.creation import starting_points
from racecraft.api.access import ApiRequest
from racecraft.api.calls import PUBLIC, Area, Page, Paging
from simulation.discipline import Discipline
from simulation.registry import discipline_names, get_discipline
from simulation.scoring.kinds import KINDS
from simulation.scoring.template import StageSpec

router = Area("Catalogue")


class TaskOut(Schema):
    title: str
    score_unit: str
    higher_is_better: bool
    max_seats: int


class DisciplineOut(TaskOut):
    name: str
    engine_version: int
    tasks: dict[str, TaskOut] = Field(description="By name. The ordinary one's is empty.")
    venues: list[str] = Field(validation_alias="venue_names")
    samples: list[str] = Field(validation_alias="sample_names")
    learners: list[str] = Field(
        validation_alias="learner_names", description="Further samples, for learning stages."
    )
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


class KindOut(Schema):
    name: str
    title: str
    summary: str
    settings: list[str] = Field(description="The fields of a stage that it alone reads.")


@router.get("/disciplines", response=Page[DisciplineOut], **PUBLIC)
def list_disciplines(request: ApiRequest, paging: Query[Paging]) -> object:
    """The kinds of contest, with the venues, samples and rules of each."""
    return paging.of([get_discipline(name) for name in discipline_names()])


@router.get("/templates", response=Page[TemplateOut], **PUBLIC)
def list_templates(request: ApiRequest, paging: Query[Paging]) -> object:
    """The ready-made competitions, and a blank one that has only practice."""
    return paging.of(starting_points())


@router.get("/stage-kinds", response=Page[KindOut], **PUBLIC)
def list_stage_kinds(request: ApiRequest, paging: Query[Paging]) -> object:
    """The formats that a stage can have."""
    return paging.of(
        [
            {"name": name, "title": kind.title, "summary": kind.summary, "settings": kind.settings}
            for name, kind in KINDS.items()
        ]
    )
