"""Matches as a given user may see them. Pages get `MatchView`s, which hold nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import IO

from django.contrib.auth.models import AnonymousUser
from django.core.files.storage import default_storage
from django.db.models import Prefetch, Q, QuerySet
from django.urls import reverse

from competitions.contests.models import Competition, Entrant, Rejudge, Stage, Venue
from competitions.contests.permissions import (
    User,
    can_watch,
    is_seen,
    listed_for,
    managed_by,
    matches_seen,
    on_visible_venue,
    require,
    teams_of,
    visible_to,
)
from competitions.entries.models import Entry
from competitions.errors import Refused
from competitions.files import lifetimes
from competitions.matches.models import PRIVATE_KINDS, Match, MatchSeat, Result, SeatResult
from simulation.discipline import Discipline, Json
from simulation.registry import get_discipline
from simulation.scoring.duels import scoreline
from simulation.scoring.runs import GOAL_DIFFERENCE
from simulation.seats.base import Status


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
    is_rehearsal: bool
    state: str
    note: str
    venue_id: int
    venue_name: str
    round: int
    repeat: int
    rules: Json
    is_aired: bool
    is_paused: bool
    can_watch: bool
    created_at: datetime
    task: Discipline
    seats: tuple[SeatView, ...]
    opponent: str  # a sample that played without a seat, if any
    # For those who may watch it, once it has finished:
    has_result: bool = False
    replay_has_expired: bool = False
    replay_expires_at: datetime | None = None  # at the earliest
    finished_at: datetime | None = None
    ticks: int | None = None
    sim_seconds: float | None = None
    digest: str = ""
    engine_version: int | None = None
    versions: Json = field(default_factory=dict)  # of the software that played it
    worker: str = ""  # for organizers alone, since it names a machine

    def get_absolute_url(self) -> str:
        return match_address(self.competition, self.pk)

    @property
    def has_replay(self) -> bool:
        return self.has_result and not self.replay_has_expired

    @property
    def has_rivals(self) -> bool:
        return len(self.seats) > 1 or bool(self.opponent)

    @property
    def goals(self) -> tuple[int, int] | None:
        """Of the two sides in their order, as they count. None if no such score may be shown."""
        if not (self.has_result and self.has_rivals and self.task.counts_goals):
            return None
        first = self.seats[0]
        own = first.score or 0
        failed = [seat.status != Status.OK for seat in self.seats] + [False]
        if all(failed[:2]):
            return 0, 0
        return scoreline((own, own - first.measures[GOAL_DIFFERENCE]), failed)

    @property
    def goals_note(self) -> str:
        """What `goals` leave unsaid."""
        if any(seat.status != Status.OK for seat in self.seats):
            return "forfeit"
        winners = [seat for seat in self.seats if seat.position == 1]
        if len(winners) < len(self.seats) and not self.seats[0].measures[GOAL_DIFFERENCE]:
            return f"{winners[0].entrant if winners else self.opponent} won the decider"
        return ""

    @property
    def replay_filename(self) -> str:
        return f"match-{self.pk}.replay"

    @property
    def download_url(self) -> str:
        return match_address(self.competition, self.pk, "match_download")


def match_address(competition: Competition, pk: int, route: str = "match") -> str:
    """Ids can be counted through, so an unlisted competition's match also needs its slug."""
    is_unlisted = competition.visibility == Competition.Visibility.UNLISTED
    return reverse(route, args=[pk], query={"competition": competition.slug} if is_unlisted else {})


def visible_matches(
    user: User,
    *,
    competition: Competition | None = None,
    stage: Stage | None = None,
    edition: int | None = None,
    entry: Entry | int | None = None,
    entrant: Entrant | int | None = None,
    against: Entrant | int | None = None,
    venue: int | None = None,
    state: str | None = None,
    with_private: bool = True,
) -> QuerySet[Match]:
    """Those of which `user` may at least see the status. Pass a page of them to `describe`.

    With an `edition`, they are those of that playing of the stage, whether it still counts or not.
    Without a `competition`, unlisted ones are left out unless the user has a part in them.
    Trials have a list of their own, and checks and rejudges need `with_private`.
    """
    matches = Match.objects.filter(**_given({"venue": venue, "state": state}))
    if stage and edition not in (None, stage.edition):
        matches = matches.filter(former_stage=stage, edition=edition)
    elif stage:
        matches = matches.filter(stage=stage)
    for seated in (
        _given({"entry": entry, "entry__entrant": entrant}),
        _given({"entry__entrant": against}),
    ):
        if seated:
            matches = matches.filter(pk__in=MatchSeat.objects.filter(**seated).values("match"))
    among = visible_to(user).filter(pk=competition.pk) if competition else listed_for(user)
    without = {Match.Kind.TRIAL} if with_private else PRIVATE_KINDS
    # Last, since SQLite tests in this order and this is the dearest.
    return matches.filter(is_seen(user, among, without=without))


def public_matches(among: QuerySet[Competition] | None = None) -> QuerySet[Match]:
    """Those that whoever sees their competition may watch, unless they were set aside."""
    anybody = AnonymousUser()
    seen = matches_seen(anybody, Competition.objects.all() if among is None else among)
    return seen.filter(on_visible_venue(anybody), former_stage=None)


def match_for(user: User, pk: int, slug: str = "") -> Match | None:
    """An outsider finds an unlisted competition's match only with that competition's `slug`."""
    known = visible_to(user).filter(Q(slug=slug) | Q(pk__in=listed_for(user)))
    its_own = known.filter(pk__in=Match.objects.filter(pk=pk).values("competition"))
    return matches_seen(user, its_own).filter(pk=pk).first()


def describe(user: User, matches: Iterable[Match]) -> list[MatchView]:
    """Leaves out any that the user may not see. It takes the same few queries for any number."""
    # Ids first: an index alone can skip to a late page.
    rows = (
        matches.values_list("pk", "competition")
        if isinstance(matches, QuerySet)
        else [(match.pk, match.competition_id) for match in matches]
    )
    if not (wanted := dict(rows)):
        return []
    loaded = (
        matches_seen(user, visible_to(user).filter(pk__in=set(wanted.values())))
        .annotate(is_watchable=on_visible_venue(user))
        .prefetch_related(
            "competition",
            Prefetch("rejudge", Rejudge.objects.all()),
            Prefetch("stage", Stage.objects.all()),
            Prefetch("venue", Venue.ever.defer("document")),
            Prefetch("seats", MatchSeat.objects.select_related("entry__entrant"), "lineup"),
            Prefetch("results", to_attr="outcomes"),
            Prefetch("outcomes__seats", to_attr="rows"),
        )
        .in_bulk(wanted)
    )
    teams = set(teams_of(user))
    managed = set(managed_by(user).values_list("pk", flat=True))
    return [
        _match_view(loaded[pk], teams, manages=competition in managed)
        for pk, competition in wanted.items()
        if pk in loaded
    ]


def describe_one(user: User, match: Match) -> MatchView:
    views = describe(user, [match])
    require(bool(views))
    return views[0]


def open_replay(user: User, match: Match) -> IO[bytes] | None:
    """None until the match has finished."""
    require(can_watch(user, match))
    if not (result := match.results.first()):
        return None
    if not result.replay:
        raise Refused(lifetimes.EXPIRED)
    lifetimes.renew([result])
    try:
        return default_storage.open(result.replay)
    except FileNotFoundError as error:
        message = "This replay's file is missing from the data folder. Tell whoever runs the site."
        raise Refused(message) from error


def _given(filters: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in filters.items() if value is not None}


def _match_view(match: Match, teams: set[int], *, manages: bool) -> MatchView:
    lineup: list[MatchSeat] = vars(match)["lineup"]
    result: Result | None = next(iter(vars(match)["outcomes"]), None)
    watches: bool = vars(match)["is_watchable"]
    rows = {row.seat_id: row for row in vars(result)["rows"]} if result else {}
    view = MatchView(
        pk=match.pk,
        competition=match.competition,
        stage=match.stage,
        kind=match.kind,
        is_rehearsal=bool(match.rejudge and match.rejudge.is_rehearsal),
        state=match.state,
        note=match.note,
        venue_id=match.venue_id,
        venue_name=match.venue.name if watches else str(match.venue),
        round=match.round,
        repeat=match.repeat,
        rules=match.rules,
        is_aired=match.is_aired,
        is_paused=match.is_paused,
        can_watch=watches,
        created_at=match.created_at,
        task=get_discipline(match.competition.discipline).task(match.venue.task),
        opponent=match.opponent,
        seats=tuple(
            _seat_view(seat, rows.get(seat.pk), teams, watches=watches, manages=manages)
            for seat in lineup
        ),
    )
    if not (result and watches):
        return view
    return replace(
        view,
        has_result=True,
        replay_has_expired=not result.replay,
        replay_expires_at=lifetimes.expires_at(match, result),
        finished_at=match.finished_at,
        ticks=result.ticks,
        sim_seconds=result.sim_seconds,
        digest=result.digest,
        engine_version=result.engine_version,
        versions=result.versions,
        worker=result.worker if manages else "",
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
