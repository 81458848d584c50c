"""What is on, for one match or on a channel."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from competitions.contests.models import Competition
from competitions.contests.permissions import User, can_watch, visible_to
from competitions.files.lifetimes import EXPIRED
from competitions.matches import presence
from competitions.matches.live import services
from competitions.matches.live.models import RESULT_HOLD, Broadcast
from competitions.matches.models import Match, MatchSeat, Result
from competitions.matches.selectors import match_address, match_for, public_matches
from competitions.shows.holds import holds_in
from competitions.shows.models import Show
from simulation.discipline import Json
from simulation.recording import CHUNK_TICKS
from simulation.registry import get_discipline

RERUN_COUNT = 10
# Past its half-way point, a broadcast is worth turning to only with this much left.
WORTH_JOINING = timedelta(seconds=60)


@dataclass(frozen=True)
class Showing:
    """A match and the ways to see it now."""

    match_id: int
    title: str
    url: str
    broadcast_id: int | None = None
    result_id: int | None = None  # of the result that holds its replay
    frame_count: int = 0
    longest_s: float = math.inf  # for which a channel plays its replay

    def as_json(self) -> Json:
        return {
            "match": self.match_id,
            "title": self.title,
            "url": self.url,
            "on_air": self.broadcast_id is not None,
            "has_replay": self.result_id is not None,
            "frames": self.frame_count,
            "chunk_frames": CHUNK_TICKS,
            "longest_s": self.longest_s if math.isfinite(self.longest_s) else None,
        }


@dataclass(frozen=True)
class Programme:
    showings: tuple[Showing, ...] = ()  # several are replays, to be played in turn
    notice: str = ""  # why there are none
    is_waiting: bool = False  # one will start by itself
    is_settled: bool = False  # no change is expected
    frozen_at: datetime | None = None  # a change of it has each spectator's permission checked
    held: tuple[int, ...] = ()  # the items in shows' queues, of which the same is true
    show_url: str = ""  # of the show for which a channel has made way


UNAVAILABLE = Programme(notice="This match is not open to spectators.", is_settled=True)
NO_CHANNEL = Programme(notice="There is no such competition.", is_settled=True)


def find_match(match_id: int) -> Match | None:
    return _matches().filter(pk=match_id).first()


def may_watch(user: User, match_id: int, slug: str = "") -> bool:
    match = match_for(user, match_id, slug)
    return match is not None and can_watch(user, match)


def may_tune_in(user: User, slug: str | None) -> bool:
    return slug is None or visible_to(user).filter(slug=slug).exists()


def match_programme(match_id: int) -> Programme:
    """The same for everybody. Whoever passes it on checks `may_watch`."""
    match = find_match(match_id)
    if match is None:
        return UNAVAILABLE
    held = _held_in([match.competition_id])
    return replace(_programme_of(match), frozen_at=match.competition.frozen_at, held=held)


def _programme_of(match: Match) -> Programme:
    broadcast = _on_air().filter(match=match).first()
    result = match.results.first()
    if result and not result.replay:
        return Programme(notice=EXPIRED, is_settled=True)
    if broadcast or result:
        return Programme((_showing(match, broadcast, result),), is_settled=not broadcast)
    if match.state == Match.State.PLATFORM_FAULT:
        return Programme(notice="This match could not be played, through a fault of ours.")
    if match.state == Match.State.CANCELLED:
        return Programme(notice="This match was cancelled.", is_settled=True)
    if match.state != Match.State.QUEUED:
        notice = "Starting…" if match.is_aired else "Being played. Its replay will start here."
    elif match.is_paused:
        notice = "This match's stage is paused. It will start here once that is resumed."
    elif match.attempt:
        notice = "This match was interrupted. It will start again here by itself."
    else:
        notice = "This match is in the queue. It will start here by itself."
    return Programme(notice=notice, is_waiting=True)


def channel_programme(slug: str | None) -> Programme:
    """A competition's channel, or the whole site's. It is the same for everybody, organizers
    too. Whoever passes it on checks `may_tune_in`."""
    subject = {"slug": slug} if slug else {"visibility": Competition.Visibility.PUBLIC}
    competitions = Competition.objects.filter(**subject)
    if slug and (show := Show.objects.running().filter(competition__in=competitions).first()):
        return Programme(notice="A show is on.", is_waiting=True, show_url=show.get_absolute_url())
    return replace(_channel_of(competitions), held=_held_in(competitions))


def _held_in(competitions: QuerySet[Competition] | list[int]) -> tuple[int, ...]:
    return tuple(item.pk for hold in holds_in(competitions).values() for item in hold.items)


def _channel_of(competitions: QuerySet[Competition]) -> Programme:
    matches = public_matches(competitions).order_by()
    broadcast = _featured(matches)
    results = {} if broadcast else {result.match_id: result for result in _reruns(matches)}
    chosen = _matches().filter(pk__in=[broadcast.match_id] if broadcast else list(results))
    public = tuple(
        _showing(match, broadcast, results.get(match.pk)) for match in chosen.order_by("-pk")
    )
    if public:
        return Programme(public)
    if matches.filter(
        state__in=[Match.State.QUEUED, Match.State.RUNNING], is_paused=False
    ).exists():
        is_starting = presence.are_all_starting(list(presence.live_workers()))
        notice = presence.STARTING if is_starting else "The first match is about to start."
        return Programme(notice=notice, is_waiting=True)
    return Programme(notice="Nothing is on yet. The next public match will start here by itself.")


def _matches() -> QuerySet[Match]:
    return Match.objects.select_related("competition", "stage", "venue").defer(
        "venue__document", "stage__table", "stage__field"
    )


def _on_air() -> QuerySet[Broadcast]:
    current = Broadcast.objects.filter(Broadcast.IS_CURRENT_ATTEMPT)
    return current.exclude(ends_at__lt=timezone.now() - RESULT_HOLD)


def _has_rivals() -> Exists:
    return Exists(MatchSeat.objects.filter(match=OuterRef("match"), index=1))


def _is_among(matches: QuerySet[Match]) -> Exists:
    """Row by row: `match__in` would first list every public match."""
    return Exists(matches.filter(pk=OuterRef("match")))


def _featured(matches: QuerySet[Match]) -> Broadcast | None:
    """A contest of several comes before a solo run. Else a channel stays with its choice."""
    candidates = _on_air().filter(_is_among(matches)).annotate(has_rivals=_has_rivals())
    featured_first = F("featured_at").asc(nulls_last=True)
    for broadcast in candidates.order_by("-has_rivals", featured_first, "-pk"):
        if broadcast.featured_at or _is_worth_joining(broadcast):
            services.feature(broadcast=broadcast)
            return broadcast
    return None


def _is_worth_joining(broadcast: Broadcast) -> bool:
    if broadcast.ends_at is None:
        return True
    half = (broadcast.ends_at - broadcast.started_at) / 2
    return broadcast.ends_at - timezone.now() > min(half, WORTH_JOINING)


def _reruns(matches: QuerySet[Match]) -> list[Result]:
    """The latest contests of several, or without any the latest solo runs."""
    finished = matches.filter(state=Match.State.FINISHED)
    rivals = MatchSeat.objects.filter(_is_among(finished), index=1).order_by("-match_id")
    latest = list(rivals.values_list("match", flat=True)[:RERUN_COUNT])
    latest = latest or list(finished.order_by("-pk").values_list("pk", flat=True)[:RERUN_COUNT])
    return list(Result.objects.filter(match__in=latest).exclude(replay=""))


def _showing(match: Match, broadcast: Broadcast | None, result: Result | None) -> Showing:
    occasion = match.stage.title if match.stage else match.get_kind_display()
    return Showing(
        match_id=match.pk,
        title=f"{match.competition.title} · {occasion}",
        url=match_address(match.competition, match.pk),
        broadcast_id=broadcast.pk if broadcast else None,
        result_id=result.pk if result else None,
        frame_count=result.ticks + 1 if result else 0,
        longest_s=get_discipline(match.competition.discipline).longest_airing_s,
    )
