"""Lists of matches, and one match with its results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from competitions.contests.permissions import visible_entrants
from competitions.matches.models import PENDING, Match
from competitions.matches.queue import waiting_for
from competitions.matches.selectors import (
    MatchView,
    describe,
    describe_one,
    match_for,
    open_replay,
    visible_matches,
)
from racecraft.pages.curves import Curves, curve_of_run
from racecraft.pages.measures import measure_table
from racecraft.pages.views.common import (
    attachment,
    chosen,
    competition_at,
    found,
    number_in,
    paged,
    render_in,
    reporting_refusal,
)
from simulation.schooling.rules import budget_of, curve_ticks
from simulation.scoring.runs import LEARNING_CURVE

MATCHES_SHOWN = 25


@require_safe
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    stage = chosen(request, "stage", competition.stages.all(), by="key")
    entrants = visible_entrants(request.user, competition)
    entrant, against = (chosen(request, name, entrants) for name in ("entrant", "against"))
    entry, venue = number_in(request, "entry"), number_in(request, "venue")
    matches = visible_matches(
        request.user,
        competition=competition,
        stage=stage,
        # A publication's links name the playing of the stage that it was made from.
        edition=number_in(request, "edition", stage.edition) if stage else None,
        entry=entry,
        entrant=entrant,
        against=against,
        venue=venue,
        with_private=False,
    )
    # A ranked stage reads in its running order; anything endless, from the latest back.
    ordered = matches if stage and not stage.is_continuous else matches.reverse()
    page = paged(request, ordered, MATCHES_SHOWN)
    views = describe(request.user, page.object_list)
    # These two are named by the matches found, so an id tells nothing that those do not.
    seat = next((s for view in views for s in view.seats if s.entry_id == entry), None)
    venue_name = views[0].venue_name if venue and views else ""
    return render_in(
        request,
        competition,
        "matches",
        stage=stage,
        is_filtered=any((entry, entrant, against, venue)),
        version=seat,
        entrant=entrant,
        against=against,
        entrant_id=seat.entrant_id if seat else entrant and entrant.pk,
        venue_name=venue_name,
        page=page,
        matches=views,
        is_under_way=any(view.state in PENDING for view in views),
    )


@require_safe
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    stored = _match(request, pk)
    match = describe_one(request.user, stored)
    seats = sorted(match.seats, key=lambda seat: seat.position or 0)
    return render_in(
        request,
        match.competition,
        "match",
        match=match,
        results=measure_table(seats, score_unit=match.task.score_unit),
        curves=_curve(match),
        reports=[seat for seat in seats if seat.detail or seat.output or seat.cpu_seconds],
        waiting=waiting_for(stored) if match.state == Match.State.QUEUED else None,
        is_under_way=match.state in PENDING,
    )


@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    stored = _match(request, pk)
    match = describe_one(request.user, stored)
    with reporting_refusal(request), found(open_replay(request.user, stored)) as replay:
        return attachment(match.replay_filename, replay.read())
    return redirect(match)


def _curve(match: MatchView) -> Curves | None:
    seat = match.seats[0] if match.seats else None
    if not (seat and (scores := seat.measures.get(LEARNING_CURVE))):
        return None
    ticks = curve_ticks(budget_of(match.rules))
    return curve_of_run(seat.entrant, match.venue_name, match.task.score_unit, ticks, scores)


def _match(request: HttpRequest, pk: int) -> Match:
    return found(match_for(request.user, pk, request.GET.get("competition", "")))
