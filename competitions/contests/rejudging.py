"""Plays a finished stage again out of public sight, then takes all its results or none."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models.functions import Substr

from competitions.contests import audit
from competitions.contests.locks import locked_stage
from competitions.contests.models import Competition, Rejudge, Stage, Venue
from competitions.contests.permissions import User, can_manage, require
from competitions.contests.selectors import open_rejudge, why_not_rejudge
from competitions.contests.venues import read_venue_file, require_same_task
from competitions.entries.counting import restart_practice
from competitions.errors import Refused
from competitions.matches.models import Match
from competitions.matches.planning import begin, rejudge_prefix
from competitions.matches.withdrawal import cancel_unfinished, set_aside
from simulation.discipline import Venue as VenueDocument


@dataclass(frozen=True)
class Replacement:
    """A venue's file, to be played in place of a faulty venue."""

    place: int  # among the stage's venues, from 0
    filename: str
    data: bytes


def start_rejudge(*, actor: User, stage: Stage, replacement: Replacement | None = None) -> Rejudge:
    """On the same seeds, and on the venues that now stand in the stage's places.

    If the stage already has an open one and there is no `replacement`, give that.
    """
    require(can_manage(actor, stage.competition))
    read = replacement and read_venue_file(
        stage.competition, replacement.filename, replacement.data
    )
    with transaction.atomic():
        stage = locked_stage(stage)
        pending = open_rejudge(stage.competition)
        if pending and pending.stage == stage and not replacement:
            return pending
        if obstacle := why_not_rejudge(stage):
            raise Refused(obstacle)
        venues = stage.current_venues()
        if replacement and read:
            venues[replacement.place] = _on_trial(stage, venues, replacement.place, read)
        rejudge = Rejudge(
            stage=stage,
            definition=stage.definition,
            venue_ids=[venue.pk for venue in venues],
            field=stage.field,
            turnover=stage.turnover,
        )
        begin(rejudge)
        audit.record(actor, stage.competition, f"Started a rejudge of {stage}{_changes(rejudge)}")
    return rejudge


@transaction.atomic
def apply_rejudge(*, actor: User, rejudge: Rejudge, reason: str) -> None:
    """Its matches become the stage's. The old ones keep their results and replays."""
    require(can_manage(actor, rejudge.stage.competition))
    reason = audit.clean_reason(reason)
    stage = locked_stage(rejudge.stage)
    if not _settle(rejudge, Rejudge.State.APPLIED):
        return
    if rejudge.table is None:
        raise Refused("A rejudge can be applied only when all its matches have been played.")
    set_aside(stage, f"This match no longer counts: {stage} was rejudged.")
    rejudge.matches.update(
        stage=stage,
        edition=stage.edition,
        kind=Match.Kind.RANKED,
        key=Substr("key", len(rejudge_prefix(rejudge)) + 1),
    )
    action = f"Applied the rejudge of {stage}{_changes(rejudge)}"
    audit.record(actor, stage.competition, action, reason)
    for venue in rejudge.venues():
        if venue.is_replaced:
            _install(stage.competition, venue)
    stage.table, stage.bracket, stage.venue_ids = rejudge.table, rejudge.bracket, rejudge.venue_ids
    stage.save(update_fields=["table", "bracket", "venue_ids"])


@transaction.atomic
def drop_rejudge(*, actor: User, rejudge: Rejudge, reason: str = "") -> None:
    require(can_manage(actor, rejudge.stage.competition))
    reason = audit.clean_reason(reason, required=False)
    stage = locked_stage(rejudge.stage)
    if _settle(rejudge, Rejudge.State.DROPPED):
        cancel_unfinished(rejudge.matches.all())
        audit.record(actor, stage.competition, f"Dropped the rejudge of {stage}", reason)


def _on_trial(stage: Stage, venues: list[Venue], place: int, read: VenueDocument) -> Venue:
    """Nothing but the rejudge leads to it, until that is applied."""
    competition = stage.competition
    if not 0 <= place < len(venues):
        raise Refused(f"Choose the {competition.venue_noun} to replace.", field="place")
    old = venues[place]
    if old.load() == read:
        raise Refused(f"This file gives the same {competition.venue_noun}.", field="file")
    venue = competition.new_venue(
        read, is_hidden=old.is_hidden, index=old.index, origin=Venue.Origin.UPLOADED
    )
    require_same_task(venue, old, field="file")
    venue.is_replaced = True
    venue.save()
    return venue


def _install(competition: Competition, venue: Venue) -> None:
    competition.venues.filter(is_hidden=venue.is_hidden, index=venue.index).update(is_replaced=True)
    Venue.ever.filter(pk=venue.pk).update(is_replaced=False)
    if [venue.is_hidden, venue.index] in competition.practice.slots:
        restart_practice(competition)


def _changes(rejudge: Rejudge) -> str:
    return "".join(
        f", with a new {new.name} for the old {old.name}" for old, new in rejudge.replacements()
    )


def _settle(rejudge: Rejudge, outcome: Rejudge.State) -> bool:
    """False if it has that outcome already."""
    rejudge.refresh_from_db(fields=["state", "table", "bracket"])
    if rejudge.is_rehearsal:
        raise Refused("A rehearsal never counts.")
    if rejudge.state not in (Rejudge.State.OPEN, outcome):
        raise Refused(f"This rejudge has already been {rejudge.state}.")
    unsettled = Rejudge.objects.filter(pk=rejudge.pk, state=Rejudge.State.OPEN)
    return bool(unsettled.update(state=outcome))
