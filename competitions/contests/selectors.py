"""Reads of competitions, their stages and venues."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Max, QuerySet

from competitions.contests.fields import baselines_of, field_for, previous_stage, takes_newcomers
from competitions.contests.models import AnyPlaying, Competition, Entrant, Rejudge, Stage, Venue
from competitions.contests.permissions import (
    User,
    can_see_hidden,
    can_see_venue,
    listed_for,
    require,
    visible_to,
)
from competitions.entries.windows import why_field_is_unsettled
from competitions.matches.models import UNFINISHED, Match
from competitions.shows.holds import hold_on
from simulation.discipline import Venue as VenueDocument
from simulation.errors import BadInput
from simulation.registry import discipline_names, get_discipline
from simulation.scoring.template import Template


@dataclass(frozen=True)
class TemplateChoice:
    discipline: str
    slug: str
    template: Template
    baselines: tuple[str, ...]  # the samples worth measuring against


@dataclass(frozen=True)
class VenueView:
    pk: int
    name: str
    is_hidden: bool
    is_visible: bool


@dataclass(frozen=True)
class Progress:
    state: str
    total: int
    finished: int
    running: int
    queued: int
    faulted: int
    note: str  # why some match waits or failed

    @property
    def percent(self) -> int:
        return 100 * self.finished // self.total if self.total else 0


def competitions(user: User) -> QuerySet[Competition]:
    return listed_for(user).prefetch_related("stages")


def competition_for(user: User, slug: str) -> Competition | None:
    return visible_to(user).prefetch_related("stages").filter(slug=slug).first()


def template_choices() -> list[TemplateChoice]:
    return [
        TemplateChoice(
            discipline.name,
            slug,
            template,
            template.baselines
            or tuple(n for n in discipline.samples_for(template.stages[0].rules) if n != "idle"),
        )
        for discipline in map(get_discipline, discipline_names())
        for slug, template in discipline.templates().items()
    ]


def entrant_of(user: User, competition: Competition) -> Entrant | None:
    return competition.entrants.filter(members=user).first() if user.is_active else None


def venues_for(user: User, competition: Competition) -> list[VenueView]:
    sees_hidden = can_see_hidden(user, competition)
    return [
        VenueView(
            pk=venue.pk,
            name=venue.name if sees_hidden else str(venue),
            is_hidden=venue.is_hidden,
            is_visible=sees_hidden or not venue.is_hidden,
        )
        for venue in competition.venues.defer("document")
    ]


def venue_document(user: User, venue: Venue) -> VenueDocument:
    require(can_see_venue(user, venue))
    return venue.load()


def stage_progress(stage: AnyPlaying) -> Progress:
    """Of the matches planned so far."""
    counts = Counter(dict(stage.matches.order_by().values_list("state").annotate(count=Count("*"))))
    unfinished = stage.matches.filter(state__in=UNFINISHED)
    return Progress(
        state=stage.state,
        total=counts.total(),
        finished=counts[Match.State.FINISHED],
        running=counts[Match.State.RUNNING],
        queued=counts[Match.State.QUEUED],
        faulted=counts[Match.State.PLATFORM_FAULT],
        **unfinished.aggregate(note=Max("note", default="")),
    )


def why_not_run(stage: Stage) -> str:
    """Empty if the stage can start now."""
    if stage.state == Stage.State.OPEN:
        return "Practice runs by itself as entries arrive."
    if stage.state != Stage.State.WAITING:
        return f"{stage} has already started."
    if takes_newcomers(stage):
        return ""
    if unsettled := why_field_is_unsettled(stage.competition):
        return unsettled
    previous = previous_stage(stage)
    if previous and previous.state != Stage.State.FINISHED:
        return f"{previous} must finish first."
    if pending := _why_results_are_unsettled(stage.competition):
        return pending
    if not (field := field_for(stage)):
        return "Nobody is left who could take part."
    try:
        stage.kind.check(stage.spec, get_discipline(stage.competition.discipline), len(field))
    except BadInput as error:
        return str(error)
    return ""


def why_not_cancel(stage: Stage) -> str:
    """Empty if the stage can be cancelled now."""
    if not stage.started_at:
        return "Only a ranked stage that has started can be cancelled."
    if stage.rejudges.filter(state=Rejudge.State.OPEN).exists():
        return "Apply or drop its rejudge first."
    later = stage.competition.stages.filter(index__gt=stage.index, started_at__isnull=False).last()
    return f"{later} took its field from these results. Cancel it first." if later else ""


def open_rejudge(competition: Competition) -> Rejudge | None:
    """There is at most one, so that its preview is the whole of what would change."""
    rejudges = Rejudge.objects.select_related("stage__competition")
    return rejudges.filter(stage__competition=competition, state=Rejudge.State.OPEN).first()


def why_not_rejudge(stage: Stage) -> str:
    """Empty if a rejudge of the stage can start now."""
    if stage.state != Stage.State.FINISHED:
        return "Only a finished stage can be rejudged."
    if hold_on(stage.competition).first_stage:
        return "A rejudge would give away what a show holds. Finish or end the show first."
    return _why_results_are_unsettled(stage.competition)


def rehearsals_of(competition: Competition) -> QuerySet[Rejudge]:
    """The latest rehearsal, stage by stage."""
    rehearsals = Rejudge.objects.filter(state=Rejudge.State.REHEARSAL)
    return rehearsals.filter(stage__competition=competition).order_by("pk")


def why_not_rehearse(competition: Competition) -> str:
    """Empty if a rehearsal can start now."""
    if not (stage := competition.stages.filter(state=Stage.State.WAITING).first()):
        return "There is no stage to come."
    return "" if baselines_of(stage).exists() else "A rehearsal needs baselines. Give a stage some."


def why_not_release(competition: Competition) -> str:
    """Empty if the hidden venues can be released now."""
    if competition.is_released:
        return f"The hidden {competition.venues_noun} have already been released."
    return why_field_is_unsettled(competition)


def _why_results_are_unsettled(competition: Competition) -> str:
    pending = open_rejudge(competition)
    return f"Apply or drop the rejudge of {pending.stage} first." if pending else ""
