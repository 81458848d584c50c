"""Lists of matches, and one match with its results."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import IntegerField, ModelChoiceField
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from competitions.contests.models import Stage
from competitions.contests.selectors import entrants_of, venues_for
from competitions.entries.selectors import entries_in
from competitions.matches.models import Match
from competitions.matches.selectors import (
    describe,
    describe_one,
    match_for,
    open_replay,
    visible_matches,
)
from racecraft.pages.measures import measure_table
from racecraft.pages.views.common import attachment, competition_at, found, paged, render_in
from simulation.registry import get_discipline

UNDER_WAY = (Match.State.QUEUED, Match.State.RUNNING)


@require_safe
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    stage = _chosen(request, "stage", competition.stages.all(), by="key")
    entrant = _chosen(request, "entrant", entrants_of(competition))
    # A row of standings is one version's. Only its name is shown, which is public.
    entry = _chosen(request, "entry", entries_in(competition).select_related("entrant"))
    venue = _chosen(request, "venue", competition.venues.only("pk", "competition"))
    venues = {view.pk: view for view in venues_for(request.user, competition)}
    matches = visible_matches(
        request.user,
        competition=competition,
        stage=stage,
        edition=_edition(request, stage) if stage else None,
        entry=entry,
        entrant=entrant,
        venue=venue.pk if venue else None,
    ).exclude(kind__in=[Match.Kind.CHECK, Match.Kind.REJUDGE])
    # A ranked stage reads in its running order; anything endless, from the latest back.
    page = paged(request, matches if stage and stage.is_ranked else matches.reverse())
    views = describe(request.user, page)
    return render_in(
        request,
        competition,
        "matches",
        stage=stage,
        entry=entry,
        entrant=entrant,
        entrant_id=entry.entrant_id if entry else entrant and entrant.pk,
        venue=venues[venue.pk] if venue else None,
        page=page,
        matches=views,
        is_under_way=any(view.state in UNDER_WAY for view in views),
    )


@require_safe
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    match = describe_one(request.user, found(match_for(request.user, pk)))
    seats = sorted(match.seats, key=lambda seat: seat.position or 0)
    unit = get_discipline(match.competition.discipline).score_unit
    return render_in(
        request,
        match.competition,
        "match",
        match=match,
        results=measure_table(seats, score_unit=unit),
        reports=[seat for seat in seats if seat.detail or seat.output or seat.cpu_seconds],
        replay_filename=_replay_filename(pk),
        is_under_way=match.state in UNDER_WAY,
    )


@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    with found(open_replay(request.user, found(match_for(request.user, pk)))) as replay:
        return attachment(_replay_filename(pk), replay.read())


def _replay_filename(pk: int) -> str:
    return f"match-{pk}.replay"


def _edition(request: HttpRequest, stage: Stage) -> int | None:
    """A publication's links name the playing of the stage that it was made from."""
    field = IntegerField(min_value=1, max_value=stage.edition, required=False)
    try:
        return field.clean(request.GET.get("edition"))
    except ValidationError as error:
        raise Http404 from error


def _chosen(request: HttpRequest, name: str, among: QuerySet[Any], by: str = "pk") -> Any:
    """The one that the query string names, or None if it names none."""
    try:
        return ModelChoiceField(among, to_field_name=by).to_python(request.GET.get(name))
    except ValidationError as error:
        raise Http404 from error
