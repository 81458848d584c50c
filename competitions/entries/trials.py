"""Trials: one practice run of code that is not a version. It is private, and counts for nothing."""

import re
from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from competitions.contests.locks import locked, locked_accounts
from competitions.contests.models import Competition, Entrant, Venue
from competitions.contests.permissions import User, can_see_competition, require, teams_of
from competitions.contests.selectors import entrant_of
from competitions.entries.erasure import delete_trials
from competitions.entries.models import Entry
from competitions.entries.practice import practice_plan
from competitions.entries.quotas import HOUR, refuse_past
from competitions.entries.services import stored_entry
from competitions.entries.sources import Sources, as_upload, sources_of
from competitions.entries.windows import Window
from competitions.errors import FileRefused, Refused
from competitions.matches.models import Match
from competitions.matches.planning import enqueue
from competitions.matches.queue import Waiting, waiting_for
from competitions.matches.selectors import MatchView, SeatView, describe
from competitions.matches.turns import hurry_trials
from competitions.matches.withdrawal import cancel_unfinished
from competitions.teams.placing import team_for
from simulation.entry.reading import read_upload
from simulation.errors import BadInput

MAX_TRIALS_PER_HOUR = 200
TRIALS_KEPT = 20

# As `simulation.seats.diagnosis` names the entrant's own line.
_PLACE = re.compile(r"\(([^()]+), line (\d+)\)")


@dataclass(frozen=True)
class Place:
    file: str
    line: int


@dataclass(frozen=True)
class Trial:
    match: MatchView
    waiting: Waiting | None  # None once it is over

    @property
    def seat(self) -> SeatView:
        return self.match.seats[0]

    @property
    def number(self) -> int:
        return self.seat.version

    @property
    def error_place(self) -> Place | None:
        places = _PLACE.findall(self.seat.detail) if self.seat.verdict else []
        return Place(places[-1][0], int(places[-1][1])) if places else None


def trial_venues(competition: Competition) -> list[Venue]:
    return list(dict.fromkeys(venue for venue, *_ in practice_plan(competition)))


def trials_of(user: User, competition: Competition) -> QuerySet[Match]:
    """Those of the user's team, newest first. Pass them to `describe_trials`."""
    return _trials_of(user).filter(competition=competition)


def trial_for(user: User, pk: int) -> Trial | None:
    """By its match's id. None too for one that is not their team's."""
    return next(iter(describe_trials(user, _trials_of(user).filter(pk=pk))), None)


def previous_trial(user: User, trial: Trial) -> Trial | None:
    """The last before it that was played on the same venue under the same rules."""
    match = trial.match
    earlier = trials_of(user, match.competition).filter(
        pk__lt=match.pk, venue=match.venue_id, state=Match.State.FINISHED
    )
    last = next(iter(describe_trials(user, earlier[:1])), None)
    return last if last and last.match.rules == match.rules else None


def describe_trials(user: User, matches: QuerySet[Match]) -> list[Trial]:
    stored = {match.pk: match for match in matches.select_related("competition")}
    return [Trial(view, waiting_for(stored[view.pk])) for view in describe(user, stored.values())]


def sources_tried(trial: Trial) -> Sources:
    return sources_of(Entry.ever.get(pk=trial.seat.entry_id))


def start_trial(
    *,
    actor: User,
    competition: Competition,
    files: Sources,
    venue: int | None = None,
    arrived_at: datetime | None = None,
) -> Match:
    """Queue the first practice run on that venue, or on the first. A first trial makes the team."""
    arrived_at = arrived_at or timezone.now()
    require(actor.is_active and can_see_competition(actor, competition))
    # Once here, to answer before anything is stored, and again under the lock.
    _admit(competition, entrant_of(actor, competition), arrived_at)
    entry = _stored(competition, files)
    try:
        with transaction.atomic():
            locked_accounts(actor)
            competition = locked(competition)
            match = _match_on(competition, venue)
            team = team_for(actor, competition)
            _admit(competition, team, arrived_at)
            _make_room(team, actor)
            latest = Entry.trials.filter(entrant=team).first()
            entry.entrant, entry.version = team, latest.version + 1 if latest else 1
            entry.is_trial, entry.status = True, Entry.Status.READY
            entry.uploaded_by, entry.created_at = actor, arrived_at
            entry.save()
            match.key = f"trial/{entry.pk}"
            enqueue([(match, [entry.pk])])
            hurry_trials()
    except (Refused, PermissionDenied):
        default_storage.delete(entry.archive)
        raise
    return match


def _trials_of(user: User) -> QuerySet[Match]:
    return Match.objects.filter(kind=Match.Kind.TRIAL, team__in=teams_of(user)).order_by("-pk")


def _admit(competition: Competition, team: Entrant | None, arrived_at: datetime) -> None:
    if refusal := Window.of(competition, team, arrived_at).refusal:
        raise Refused(refusal)
    if team:
        rule = f"A team may run {MAX_TRIALS_PER_HOUR} trials an hour."
        refuse_past(MAX_TRIALS_PER_HOUR, Entry.trials.filter(entrant=team), rule)


def _stored(competition: Competition, sources: Sources) -> Entry:
    filename, data = as_upload(sources)
    try:
        files = read_upload(filename, data)
    except BadInput as error:
        raise FileRefused(str(error), field="files") from error
    if files.is_program:
        raise FileRefused("A trial takes Python. Upload a program instead.", field="files")
    return stored_entry(competition, files, filename)


def _match_on(competition: Competition, venue_id: int | None) -> Match:
    """With the seed and the opponent of practice, so that two trials differ only in their code."""
    for venue, planned, rules in practice_plan(competition):
        if venue_id in (None, venue.pk):
            return Match(
                competition=competition,
                kind=Match.Kind.TRIAL,
                venue=venue,
                seed=planned.seed,
                rules=rules,
                opponent=planned.opponent,
                priority=Match.Priority.BASELINE_PRACTICE,
            )
    raise Refused(f"Choose a practice {competition.venue_noun}.", field="venue")


def _make_room(team: Entrant, actor: User) -> None:
    """Nobody waits for their own earlier trial. Old ones go once the hourly limit is past them."""
    earlier = Entry.trials.filter(entrant=team)
    own = Match.objects.filter(seats__entry__in=earlier.filter(uploaded_by=actor))
    cancel_unfinished(own.exclude(state=Match.State.RUNNING))
    kept = list(earlier.values_list("pk", flat=True)[: TRIALS_KEPT - 1])
    delete_trials(earlier.filter(created_at__lt=timezone.now() - HOUR).exclude(pk__in=kept))
