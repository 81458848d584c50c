"""Competitions, their settings and their co-organizers."""

from datetime import datetime
from typing import Any

from ninja import Field, Query, Schema
from pydantic import AwareDatetime

from competitions.contests import configuration, creation, deletion, organizers, selectors
from competitions.contests.listing import Group, competitions_in
from competitions.contests.models import Competition
from competitions.contests.permissions import can_manage
from racecraft.accounts.selectors import user_named
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, In, Page, PagePath, Paging, example
from racecraft.api.lookups import competition_at, managed_at

router = Area("Competitions")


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


class SettingsIn(In):
    """A field that is left out stays as it is. Null takes away a time or a limit."""

    model_config = example(uploads_per_day=5)

    title: str = ""
    description: str = Field("", description="Markdown.")
    rules: str = Field("", description="Markdown.")
    visibility: Competition.Visibility = Competition.Visibility.PUBLIC
    time_zone: str = Field("UTC", description="Such as Europe/Berlin.")
    opens_at: AwareDatetime | None = None
    closes_at: AwareDatetime | None = None
    uploads_per_day: int | None = None
    uploads_in_total: int | None = None
    max_team_size: int = 4
    counting: Competition.Counting = Competition.Counting.LATEST
    practice_stays_open: bool = False


class CloneIn(SettingsIn):
    model_config = example(title="Autumn cup", slug="autumn-cup")

    title: str
    slug: str


class CompetitionIn(CloneIn):
    model_config = example(discipline="circuit", template="blank", title="Cup", slug="cup")

    discipline: str
    template: str
    baselines: list[str] = Field([], description="Names of samples.")
    numbers: dict[str, int] = Field({}, description="By the names that its template lists.")


class CoOrganizerIn(In):
    username: str


class OrganizerOut(Schema):
    username: str


@router.get("/competitions", response=Page[ListedOut], **PUBLIC)
def list_competitions(
    request: ApiRequest, paging: Query[Paging], group: Group | None = None
) -> object:
    """The public competitions, and those that you organize or take part in, newest first."""
    user = request.auth
    return paging.of(competitions_in(user, group) if group else selectors.competitions(user))


@router.post("/competitions", response={201: CompetitionOut})
def create_competition(request: ApiRequest, body: CompetitionIn) -> object:
    """From a template. For organizers."""
    return creation.create_competition(actor=request.auth, **body.given())


@router.get(COMPETITION, response=CompetitionOut, **PUBLIC)
def get_competition(request: ApiRequest, slug: str) -> object:
    """Its texts, times and quotas."""
    return competition_at(request, slug)


@router.patch(COMPETITION, response=CompetitionOut)
def change_settings(request: ApiRequest, slug: str, body: SettingsIn) -> object:
    """For its organizers."""
    competition = managed_at(request, slug)
    configuration.change_settings(actor=request.auth, competition=competition, **body.given())
    return competition


@router.delete(COMPETITION, response={204: None})
def delete_competition(request: ApiRequest, slug: str, confirmation: str) -> None:
    """With all in it, unless it has published. For its owner, who confirms with its slug."""
    competition = managed_at(request, slug)
    deletion.delete_competition(
        actor=request.auth, competition=competition, confirmation=confirmation
    )


@router.post(f"{COMPETITION}/clone", response={201: CompetitionOut})
def clone_competition(request: ApiRequest, slug: str, body: CloneIn) -> object:
    """Its settings, stages and venues, without its dates or people. For its organizers."""
    original = managed_at(request, slug)
    return creation.clone_competition(actor=request.auth, competition=original, **body.given())


@router.get(f"{COMPETITION}/co-organizers", response=Page[OrganizerOut])
def list_co_organizers(request: ApiRequest, slug: str, paging: Query[Paging]) -> object:
    """For its organizers."""
    return paging.of(managed_at(request, slug).co_organizers.order_by("username"))


@router.post(f"{COMPETITION}/co-organizers", response={201: OrganizerOut})
def add_co_organizer(request: ApiRequest, slug: str, body: CoOrganizerIn) -> object:
    """For its owner."""
    competition, user = managed_at(request, slug), user_named(body.username)
    organizers.add_co_organizer(actor=request.auth, competition=competition, user=user)
    return user


@router.delete(f"{COMPETITION}/co-organizers", response={204: None})
def remove_co_organizer(request: ApiRequest, slug: str, username: str) -> None:
    """For its owner, and for a co-organizer who leaves."""
    competition, user = managed_at(request, slug), user_named(username)
    organizers.remove_co_organizer(actor=request.auth, competition=competition, user=user)
