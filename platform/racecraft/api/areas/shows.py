"""A competition's show: its queue, and the steps that run it."""

from datetime import datetime
from typing import Any

from ninja import Field, Schema

from competitions.shows import selectors, services
from competitions.shows.models import SPEEDS, Item, Show
from competitions.shows.selectors import Scene
from racecraft.api.access import ApiRequest
from racecraft.api.calls import COMPETITION, PUBLIC, Area, Count, Id, In, PagePath
from racecraft.api.lookups import competition_at, found, managed_at, stage_in

router = Area("Shows")

SHOW = f"{COMPETITION}/show"
ITEM = f"{SHOW}/queue/{{int:id}}"


class ShowOut(Schema):
    page: PagePath
    scene: Scene = Field(description="What the screens show, beside the frames.")
    seconds: float | None = Field(description="How far the race on the screens has come.")
    expires_at: datetime = Field(description="It ends by itself then, unless something happens.")

    @staticmethod
    def resolve_scene(show: Show) -> Scene:
        return selectors.scene_of(show)

    @staticmethod
    def resolve_seconds(show: Show) -> float | None:
        return selectors.race_seconds(show)


class ItemOut(Schema):
    id: int
    title: str
    match: int | None = Field(validation_alias="match_id")
    stage: str | None = Field(None, validation_alias="stage.key")
    ghost_place: int | None = Field(validation_alias="place")

    @staticmethod
    def resolve_title(item: Item) -> str:
        return str(item)


class QueueOut(ShowOut):
    queue: list[ItemOut] = Field(description="What is still to be shown, in order.")
    needs_release: bool = Field(description="Starting it must be confirmed.")

    @staticmethod
    def resolve_queue(show: Show, context: dict[str, Any]) -> list[Item]:
        return selectors.queue_for(context["request"].auth, show)

    @staticmethod
    def resolve_needs_release(show: Show) -> bool:
        return selectors.needs_release(show)


class ReleaseIn(In):
    confirm: bool = Field(
        False, description="If the show needs them, the hidden venues become public, for good."
    )


class QueueMatchesIn(ReleaseIn):
    matches: list[Id] = Field(description="Finished or not, in the order in which to show them.")


class QueueStageIn(ReleaseIn):
    stage: str = Field(description="Its key. It need not have been run.")
    ghost_place: Count | None = Field(
        None, description="For a ghost race alone: which of its venues, from 0."
    )


class PositionIn(In):
    position: Count = Field(description="Its new place in the queue, from 0.")


class SpeedIn(In):
    speed: float = Field(description=f"One of {', '.join(map(str, SPEEDS))}.", examples=[2])


class SkipIn(In):
    cue: Count | None = Field(None, description="Skip only if the scene still has this one.")


_UNCONFIRMED, _ANY_CUE = ReleaseIn(confirm=False), SkipIn(cue=None)


def _as_organizer(request: ApiRequest, slug: str) -> dict[str, Any]:
    return {"actor": request.auth, "competition": managed_at(request, slug)}


@router.get(SHOW, response=ShowOut, **PUBLIC)
def get_show(request: ApiRequest, slug: str) -> object:
    """The latest one. All other calls here are for the organizers."""
    return found(selectors.latest_show(competition_at(request, slug)), "show")


@router.get(f"{SHOW}/queue", response=QueueOut)
def get_show_queue(request: ApiRequest, slug: str) -> object:
    """The latest show, with what it still holds."""
    return found(selectors.latest_show(managed_at(request, slug)), "show")


@router.post(f"{SHOW}/queue/matches", response=QueueOut)
def queue_matches(request: ApiRequest, slug: str, body: QueueMatchesIn) -> object:
    """Their results are held from now until their flags, from you too. It begins a show."""
    who = _as_organizer(request, slug)
    return services.queue_matches(**who, match_ids=body.matches, confirm=body.confirm)


@router.post(f"{SHOW}/queue/stage", response=QueueOut)
def queue_stage(request: ApiRequest, slug: str, body: QueueStageIn) -> object:
    """Likewise for all of a stage, or for its solo runs on one venue as a ghost race."""
    return services.queue_stage(
        actor=request.auth,
        stage=stage_in(managed_at(request, slug), body.stage),
        ghost_place=body.ghost_place,
        confirm=body.confirm,
    )


@router.patch(ITEM, response=QueueOut)
def move_show_item(request: ApiRequest, slug: str, id: int, body: PositionIn) -> object:
    """A later stage or round stays behind an earlier one."""
    return services.move_item(**_with_item(request, slug, id), position=body.position)


@router.delete(ITEM, response=QueueOut)
def remove_show_item(request: ApiRequest, slug: str, id: int) -> object:
    """Its results are no longer held."""
    return services.remove_item(**_with_item(request, slug, id))


@router.post(f"{SHOW}/start", response=QueueOut)
def start_show(request: ApiRequest, slug: str, body: ReleaseIn = _UNCONFIRMED) -> object:
    """Every screen leaves its lobby."""
    return services.start(**_as_organizer(request, slug), confirm=body.confirm)


@router.post(f"{SHOW}/pause", response=QueueOut)
def pause_show(request: ApiRequest, slug: str) -> object:
    """Every screen stops at the same frame, a second from now."""
    return services.pause(**_as_organizer(request, slug))


@router.post(f"{SHOW}/resume", response=QueueOut)
def resume_show(request: ApiRequest, slug: str) -> object:
    """Go on after a pause."""
    return services.resume(**_as_organizer(request, slug))


@router.post(f"{SHOW}/speed", response=QueueOut)
def set_show_speed(request: ApiRequest, slug: str, body: SpeedIn) -> object:
    """Of the races. The cards between them keep their time."""
    return services.set_speed(**_as_organizer(request, slug), speed=body.speed)


@router.post(f"{SHOW}/skip", response=QueueOut)
def skip_in_show(request: ApiRequest, slug: str, body: SkipIn = _ANY_CUE) -> object:
    """From a race to its result, from a card to what follows, or past what is being waited for."""
    return services.skip(**_as_organizer(request, slug), cue=body.cue)


@router.post(f"{SHOW}/end", response=QueueOut)
def end_show(request: ApiRequest, slug: str) -> object:
    """All that it still holds is then as public as it would have been without it."""
    who = _as_organizer(request, slug)
    services.end(**who)
    return found(selectors.latest_show(who["competition"]), "show")


def _with_item(request: ApiRequest, slug: str, id: int) -> dict[str, Any]:
    who = _as_organizer(request, slug)
    show = selectors.open_show(who["competition"])
    queue = selectors.queue_for(request.auth, show) if show else []
    item = found(next((item for item in queue if item.pk == id), None), f"item {id} in the queue")
    return who | {"item_id": item.pk}
