"""Reads of shows. None of them depends on a result that has not had its flag."""

import time
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from competitions.contests.models import Competition, Stage
from competitions.contests.permissions import User, can_manage, listed_for, require, visible_to
from competitions.files.lifetimes import has_expired
from competitions.matches.models import Match
from competitions.shows.models import Item, Show
from competitions.shows.running_order import next_in, queue_of
from competitions.shows.tables import entrant_names, named
from simulation.discipline import Json

Phase = Show.Phase

_NOTICES = {Phase.LOBBY: "The show will start here by itself.", Phase.ENDED: "The show is over."}


@dataclass(frozen=True)
class Scene:
    """What the screens show, beside the frames."""

    phase: Show.Phase
    cue: int
    is_paused: bool
    speed: float
    notice: str  # why no race is on
    number: int  # of the latest race, from 1
    occasion: str
    title: str
    grid: list[str]
    table: Json | None  # after the latest race that has had its flag


def latest_show(competition: Competition) -> Show | None:
    return competition.shows.last()


def open_show(competition: Competition) -> Show | None:
    return Show.objects.open().filter(competition=competition).first()


def show_for(user: User, code: str) -> Show | None:
    shows = Show.objects.filter(code=code.upper(), competition__in=visible_to(user))
    return shows.select_related("competition").last()


def running_shows(user: User) -> QuerySet[Show]:
    shows = Show.objects.running().filter(competition__in=listed_for(user))
    return shows.select_related("competition")


def queue_for(user: User, show: Show) -> list[Item]:
    require(can_manage(user, show.competition))
    return queue_of(show)


def scene_of(show: Show) -> Scene:
    airings = show.airings.select_related("stage").only(
        "show", "title", "grid", "stage__definition"
    )
    airing = airings.last() if show.has_picture else None
    names = entrant_names(airing.grid) if airing else {}
    tables = show.airings.filter(table__isnull=False).values_list("table", flat=True)
    table = None if show.is_before_flag else tables.last()
    coming = next_in(show) if show.phase == Phase.WAITING else None
    return Scene(
        phase=Phase(show.phase),
        cue=show.cue,
        is_paused=show.is_paused,
        speed=show.speed,
        notice=coming.obstacle if coming else _NOTICES.get(Phase(show.phase), ""),
        number=show.airings.count(),
        occasion=airing.stage.title if airing and airing.stage else "",
        title=airing.title if airing else "",
        grid=[names.get(entry, "") for entry in airing.grid] if airing else [],
        table=table and named(table),
    )


def race_seconds(show: Show) -> float | None:
    """How far the race on the screens has come."""
    return max(show.pace.reading(time.time()), 0) if show.phase == Phase.RACE else None


def showable_matches(competition: Competition) -> QuerySet[Match]:
    """For organizers, held or not. Pass them to `describe` to learn more than their ids."""
    # A ranked or practice match without a stage was set aside, and no private one has a stage.
    is_public = Q(stage__isnull=False) | Q(kind__in=[Match.Kind.EXHIBITION, Match.Kind.CHALLENGE])
    return competition.matches.filter(is_public, ~has_expired())


def has_ghost_races(stage: Stage) -> bool:
    return not stage.is_continuous and stage.is_solo and stage.task.has_ghosts


def needs_release(show: Show) -> bool:
    """The queue has a match on a venue that is still hidden."""
    if show.competition.is_released:
        return False
    if show.items.filter(match__venue__is_hidden=True).exists():
        return True
    return any(
        is_hidden
        for item in queue_of(show)
        if item.stage and not item.match_id
        for place, (is_hidden, _) in enumerate(item.stage.slots)
        if item.place in (None, place)
    )
