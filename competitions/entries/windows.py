"""Whether entries are open, for all or for one team, and whether the field is settled."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from competitions.contests.models import Competition, Entrant, Stage
from competitions.contests.zones import written
from competitions.entries.models import Entry
from competitions.entries.selectors import eligible_entries, entries_in
from competitions.matches.models import UNFINISHED, Match, SeatResult
from simulation.names import counted
from simulation.seats.base import Status

# Uploads that arrived in the last seconds are still being read when the deadline passes.
IN_FLIGHT = timedelta(seconds=10)


@dataclass(frozen=True)
class Window:
    """When one team, or anybody without a team, may upload."""

    opens_at: datetime | None
    closes_at: datetime | None  # with the team's extension
    is_extended: bool
    has_opened: bool
    has_closed: bool  # no upload counts any more, though practice may stay open
    refusal: str  # why it takes no upload, if it takes none

    @classmethod
    def of(
        cls, competition: Competition, entrant: Entrant | None = None, at: datetime | None = None
    ) -> Self:
        at = at or timezone.now()
        opens_at, closes_at = competition.opens_at, closing_time(competition)
        extension = entrant.extended_until if entrant else None
        is_extended = bool(closes_at and extension and extension > closes_at)
        if is_extended:
            closes_at = extension
        has_opened = not opens_at or opens_at <= at
        has_closed = bool(closes_at and closes_at <= at) or bool(
            competition.closed_at and why_entries_are_final(competition)
        )
        refusal = ""
        if entrant and entrant.is_disqualified:
            refusal = "Your team is disqualified, so it cannot upload."
        elif closes_at and has_closed and not competition.practice_stays_open:
            ended = "The deadline was"
            if closes_at != competition.closes_at:
                ended = "Your extension ended" if is_extended else "The organizer closed them"
            when = written(closes_at, competition.time_zone)
            refusal = f"Entries to {competition} have closed. {ended} on {when}."
        elif opens_at and not has_opened:
            when = written(opens_at, competition.time_zone)
            refusal = f"Entries to {competition} are not open yet. They open on {when}."
        return cls(opens_at, closes_at, is_extended, has_opened, has_closed, refusal)

    @property
    def takes_uploads(self) -> bool:
        return not self.refusal

    @property
    def is_open(self) -> bool:
        """An upload now could count in the ranked stages."""
        return self.takes_uploads and not self.has_closed


def closing_time(competition: Competition) -> datetime | None:
    """The deadline, or the moment at which an organizer closed entries ahead of it."""
    return competition.closed_at or competition.closes_at


def open_extensions(competition: Competition) -> QuerySet[Entrant]:
    """The teams that the field must wait for, the last to close first."""
    waited_for = competition.entrants.filter(
        disqualification="", extended_until__gt=timezone.now() - IN_FLIGHT
    )
    return waited_for.order_by("-extended_until")


def why_entries_are_final(competition: Competition) -> str:
    """Empty while it is still fair to let a team change the version that counts."""
    if competition.is_released:
        return f"New entries could be tuned to the released {competition.venues_noun}."
    started = list(competition.stages.filter(started_at__isnull=False))
    if started and started[0].kind.is_continuous:
        # A ladder that comes first follows each team's versions, until it ends on the pinned ones.
        ended_at, closed_at = started[0].finished_at, competition.closed_at
        if not (ended_at and closed_at and closed_at <= ended_at):
            del started[0]
    return "A ranked stage has started with the pinned entries." if started else ""


def why_not_reopen(competition: Competition) -> str:
    """Empty if entries can be opened again now."""
    return why_entries_are_final(competition) if competition.is_closed else "Entries are open."


def why_field_is_unsettled(competition: Competition) -> str:
    if not competition.is_closed:
        return "Close entries first."
    is_just_due = competition.closed_at == competition.closes_at and (
        competition.closes_at and timezone.now() < competition.closes_at + IN_FLIGHT
    )
    if is_just_due or not competition.closed_at:
        return "Entries have just closed. The last uploads need a few seconds."
    if why_entries_are_final(competition):
        return ""
    if (team := open_extensions(competition).first()) and team.extended_until:
        until = written(team.extended_until, competition.time_zone)
        return f"{team} has an extension until {until}."
    if reason := _why_pins_may_move(competition):
        return reason
    if eligible_entries(competition).filter(is_pinned=True).exists():
        return ""
    if entries_in(competition).filter(is_pinned=True).exists():
        return "Everybody who could take part is disqualified."
    return "Nobody had a ready entry when entries closed."


def _why_pins_may_move(competition: Competition) -> str:
    entries = eligible_entries(competition).filter(is_practice_only=False)
    teammates = Entry.objects.filter(entrant=OuterRef("entrant"))
    contenders = entries.exclude(Exists(teammates.filter(is_chosen=True)))
    deciding = Q(kind__in=[Match.Kind.CHECK, Match.Kind.PRACTICE], seats__entry__in=contenders)
    if competition.counting == Competition.Counting.LATEST:
        # A version older than its team's pinned one cannot change the field.
        newer_pinned = teammates.filter(
            is_pinned=True, failed_practice=False, version__gt=OuterRef("version")
        )
        # The pinned one gives way to another if it fails all its practice.
        good_runs = SeatResult.objects.filter(
            seat__entry=OuterRef("pk"), seat__match__stage__state=Stage.State.OPEN, status=Status.OK
        )
        others = teammates.filter(status=Entry.Status.READY).exclude(pk=OuterRef("pk"))
        unproven = contenders.filter(Exists(others), ~Exists(good_runs), is_pinned=True)
        deciding = Q(
            kind=Match.Kind.CHECK, seats__entry__in=contenders.exclude(Exists(newer_pinned))
        ) | Q(kind=Match.Kind.PRACTICE, seats__entry__in=unproven)
    pending = competition.matches.filter(deciding, state__in=UNFINISHED)
    if fault := pending.filter(state=Match.State.PLATFORM_FAULT).first():
        return f"The {fault.kind} of an upload ended in a platform fault. Retry it first."
    if count := pending.values("seats__entry").distinct().count():
        doing = "checking" if pending.filter(kind=Match.Kind.CHECK).exists() else "practising"
        return f"Still {doing} {counted(count, 'upload')} from before entries closed."
    return ""
