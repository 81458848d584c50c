"""What a call's address names. What the caller may not see is not found."""

from typing import TypeVar

from ninja.errors import HttpError

from competitions.contests.models import Competition, Entrant, Stage
from competitions.contests.permissions import can_manage, require, visible_entrants
from competitions.contests.selectors import competition_for
from competitions.entries.models import Entry
from competitions.entries.selectors import entry_for
from racecraft.api.access import ApiRequest

T = TypeVar("T")


def found(thing: T | None, what: str) -> T:
    if thing is None:
        raise HttpError(404, f"There is no {what}.")
    return thing


def competition_at(request: ApiRequest, slug: str) -> Competition:
    hint = "that you may see" if request.auth.is_active else "that is open without a token"
    return found(competition_for(request.auth, slug), f"competition {slug!r} {hint}")


def managed_at(request: ApiRequest, slug: str) -> Competition:
    competition = competition_at(request, slug)
    require(can_manage(request.auth, competition))
    return competition


def stage_in(competition: Competition, key: str) -> Stage:
    return found(competition.stages.filter(key=key).first(), f"stage {key!r} in {competition}")


def entrant_in(request: ApiRequest, competition: Competition, id: int) -> Entrant:
    return found(
        visible_entrants(request.auth, competition).filter(pk=id).first(),
        f"entrant {id} in {competition}",
    )


def entry_at(request: ApiRequest, id: int) -> Entry:
    return found(entry_for(request.auth, id), f"entry {id} that you may see")
