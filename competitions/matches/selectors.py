"""Matches as a given user may see them. Pages get `MatchView`s, which hold nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import IO

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects
from django.urls import reverse

from competitions.contests.models import Competition, Entrant, Membership, Stage
from competitions.contests.permissions import (
    User,
    can_watch,
    managed_by,
    require,
    visible_to,
)
from competitions.entries.models import Entry
from competitions.matches.models import Match, MatchSeat, Result, SeatResult
from simulation.discipline import Json

_PRIVATE_KIND = Q(kind__in=[Match.Kind.CHECK, Match.Kind.REJUDGE])
_PUBLIC_VENUE = Q(venue__is_hidden=False) | Q(competition__released_at__isnull=False)


@dataclass(frozen=True)
class SeatView:
    index: int
    entrant: str
    entrant_id: int
    entry_id: int
    version: int
    is_own: bool
    # For everybody, once the match has finished:
    status: str = ""
    verdict: str = ""
    # For those who may watch it:
    score: float | None = None
    position: int | None = None
    finished: bool | None = None
    failed_at_tick: int | None = None
    measures: Json = field(default_factory=dict)
    # For those of them in this team, and the organizers:
    detail: str = ""
    output: str = ""
    cpu_seconds: float | None = None
    typical_tick_seconds: float | None = None
    worst_tick_seconds: float | None = None


@dataclass(frozen=True)
class MatchView:
    pk: int
    competition: Competition
    stage: Stage | None
    kind: str
    state: str
    note: str
    venue_id: int
    venue_name: str
    repeat: int
    rules: Json
    is_aired: bool
    is_paused: bool
    can_watch: bool
    created_at: datetime
    seats: tuple[SeatView, ...]
    # For those who may watch it, once it has finished:
    has_replay: bool = False
    finished_at: datetime | None = None
    ticks: int | None = None
    sim_seconds: float | None = None
    digest: str = ""

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])


def visible_matches(
    user: User,
    *,
    competition: Competition | None = None,
    stage: Stage | int | None = None,
    edition: int | None = None,
    entry: Entry | None = None,
    entrant: Entrant | int | None = None,
    venue: int | None = None,
    state: str | None = None,
) -> QuerySet[Match]:
    """Those of which `user` may at least see the status. Pass a page of them to `describe`.

    With an `edition`, they are those of that playing of the stage, whether it still counts or not.
    """
    is_own_check = Q(kind=Match.Kind.CHECK) & Exists(
        MatchSeat.objects.filter(match=OuterRef("pk"), entry__entrant__in=_teams_of(user))
    )
    wanted = {
        "competition": competition,
        "edition": edition,
        "seats__entry": entry,
        "seats__entry__entrant": entrant,
        "venue": venue,
        "state": state,
    }
    in_stage = Q(stage=stage) | Q(former_stage=stage) if edition else Q(stage=stage)
    return (
        Match.objects.filter(
            in_stage if stage else Q(),
            Q(competition__in=visible_to(user)),
            ~_PRIVATE_KIND | Q(competition__in=managed_by(user)) | is_own_check,
            **{name: value for name, value in wanted.items() if value is not None},
        )
        .select_related("competition", "stage", "venue")
        .defer("venue__document", "stage__table")
    )


def public_matches() -> QuerySet[Match]:
    """Those that whoever sees their competition may watch, unless they were set aside."""
    return Match.objects.filter(_PUBLIC_VENUE, former_stage=None).exclude(_PRIVATE_KIND)


def match_for(user: User, pk: int) -> Match | None:
    return visible_matches(user).filter(pk=pk).first()


def describe(user: User, matches: Iterable[Match]) -> list[MatchView]:
    """Takes the same few queries however many matches there are."""
    matches = list(matches)
    seats = MatchSeat.objects.select_related("entry__entrant")
    results = Result.objects.prefetch_related("seats")
    for match in matches:
        # What an earlier call fetched may be out of date.
        vars(match).pop("loaded_results", None)
    prefetch_related_objects(
        matches,
        Prefetch("seats", seats, to_attr="lineup"),
        Prefetch("results", results, to_attr="loaded_results"),
    )
    teams = set(_teams_of(user))
    managed = set(managed_by(user).values_list("pk", flat=True))
    views = (_match_view(m, teams, manages=m.competition_id in managed) for m in matches)
    return [view for view in views if view]


def describe_one(user: User, match: Match) -> MatchView:
    views = describe(user, [match])
    require(bool(views))
    return views[0]


def open_replay(user: User, match: Match) -> IO[bytes] | None:
    """None until the match has finished."""
    require(can_watch(user, match))
    name = match.results.values_list("replay", flat=True).first()
    return default_storage.open(name) if name else None


def _teams_of(user: User) -> QuerySet[Membership, int]:
    memberships = Membership.objects.filter(user=user.pk)
    return (memberships if user.is_active else memberships.none()).values_list("entrant", flat=True)


def _match_view(match: Match, teams: set[int], *, manages: bool) -> MatchView | None:
    lineup: list[MatchSeat] = vars(match)["lineup"]
    result: Result | None = next(iter(vars(match)["loaded_results"]), None)
    if match.kind == Match.Kind.CHECK and not (manages or lineup[0].entry.entrant_id in teams):
        return None
    if match.kind == Match.Kind.REJUDGE and not manages:
        return None
    watches = manages or match.competition.is_released or not match.venue.is_hidden
    rows = {row.seat_id: row for row in result.seats.all()} if result else {}
    view = MatchView(
        pk=match.pk,
        competition=match.competition,
        stage=match.stage,
        kind=match.kind,
        state=match.state,
        note=match.note,
        venue_id=match.venue_id,
        venue_name=match.venue.name if watches else str(match.venue),
        repeat=match.repeat,
        rules=match.rules,
        is_aired=match.is_aired,
        is_paused=match.is_paused,
        can_watch=watches,
        created_at=match.created_at,
        seats=tuple(
            _seat_view(seat, rows.get(seat.pk), teams, watches=watches, manages=manages)
            for seat in lineup
        ),
    )
    if not (result and watches):
        return view
    return replace(
        view,
        has_replay=True,
        finished_at=match.finished_at,
        ticks=result.ticks,
        sim_seconds=result.sim_seconds,
        digest=result.digest,
    )


_PUBLIC_FIELDS = ("status", "verdict")
_WATCHERS_FIELDS = ("score", "position", "finished", "failed_at_tick", "measures")
_TEAMS_FIELDS = ("detail", "output", "cpu_seconds", "typical_tick_seconds", "worst_tick_seconds")


def _seat_view(
    seat: MatchSeat, row: SeatResult | None, teams: set[int], *, watches: bool, manages: bool
) -> SeatView:
    entry = seat.entry
    is_own = entry.entrant_id in teams
    shown = [
        *_PUBLIC_FIELDS,
        *(_WATCHERS_FIELDS if watches else ()),
        *(_TEAMS_FIELDS if watches and (is_own or manages) else ()),
    ]
    return SeatView(
        index=seat.index,
        entrant=entry.entrant.name,
        entrant_id=entry.entrant_id,
        entry_id=entry.pk,
        version=entry.version,
        is_own=is_own,
        **{name: getattr(row, name) for name in shown if row},
    )
