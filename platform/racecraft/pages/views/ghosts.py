"""Ghost races: of runs that the visitor picks, and of a time trial's field."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition, Entrant
from competitions.contests.permissions import can_see_hidden, visible_entrants
from competitions.errors import Refused
from competitions.matches import ghosts
from competitions.matches.selectors import MatchView, describe, visible_matches
from racecraft.pages.views.common import (
    chosen,
    competition_at,
    found,
    number_in,
    paged,
    render_in,
)


@require_safe
def picker(request: HttpRequest, slug: str) -> HttpResponse:
    user, competition = request.user, _with_ghosts(request, slug)
    ids, runs, refusal = _run_ids(request), [], ""
    try:
        ticked = runs = ghosts.chosen_runs(user, competition, ids)
    except Refused as error:
        seen = ghosts.solo_runs(user, visible_matches(user, competition=competition))
        ticked, refusal = describe(user, seen.filter(pk__in=ids)), str(error)
    venues = competition.venues.defer("document")
    if not can_see_hidden(user, competition):
        venues = venues.filter(is_hidden=False)
    venue = chosen(request, "venue", venues) or venues.first()
    venue_id = ticked[0].venue_id if ticked else venue and venue.pk
    entrants = visible_entrants(user, competition)
    stage = chosen(request, "stage", competition.stages.all(), by="key")
    entrant = chosen(request, "entrant", entrants)
    matches = visible_matches(
        user,
        competition=competition,
        stage=stage,
        entrant=entrant,
        venue=venue_id or 0,
        with_private=False,
    )
    page = paged(request, ghosts.solo_runs(user, matches).exclude(pk__in=ids).reverse(), 25)
    return render_in(
        request,
        competition,
        "ghosts",
        status=400 if refusal else 200,
        refusal=refusal,
        ticked=ticked,
        others=describe(user, page.object_list),
        page=page,
        venues=venues,
        venue_id=venue_id,
        stage=stage,
        entrant_options=_options(entrants, entrant),
        **_race(competition, runs),
    )


@require_safe
def stage_race(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    user, competition = request.user, _with_ghosts(request, slug)
    stage = found(competition.stages.filter(key=key).first())
    sees_hidden = can_see_hidden(user, competition)
    venues = [venue for venue in stage.venues() if sees_hidden or not venue.is_hidden]
    venue_id = number_in(request, "venue") or (venues[0].pk if venues else 0)
    seed = number_in(request, "seed", stage.spec.repeats) or 1
    edition = number_in(request, "edition", stage.edition)
    field = ghosts.stage_field(user, stage, venue_id, seed - 1, edition)
    page = paged(request, field, ghosts.most_runs(competition))
    # By name, so that the cars' numbers do not give the result away.
    runs = ghosts.chosen_runs(user, competition, list(page))
    runs.sort(key=lambda run: run.seats[0].entrant.casefold())
    return render_in(
        request,
        competition,
        "stage_race",
        stage=stage,
        venues=venues,
        venue_id=venue_id,
        seed=seed,
        seeds=range(1, stage.spec.repeats + 1),
        page=page,
        **_race(competition, runs),
    )


def _options(entrants: QuerySet[Entrant], selected: Entrant | None) -> str:
    """For a thousand teams, a template's loop would be half of the page's time."""
    rows, wanted = entrants.order_by("name").values_list("pk", "name"), selected and selected.pk
    options = ((pk, " selected" * (pk == wanted), name) for pk, name in rows)
    return format_html_join("", '<option value="{}"{}>{}</option>', options)


def _with_ghosts(request: HttpRequest, slug: str) -> Competition:
    competition = competition_at(request, slug)
    if not competition.has_ghosts:
        raise Http404
    return competition


def _race(competition: Competition, runs: list[MatchView]) -> dict[str, Any]:
    return {
        "runs": runs,
        "subject": "-".join(str(run.pk) for run in runs),
        "most_runs": ghosts.most_runs(competition),
    }


def _run_ids(request: HttpRequest) -> list[int]:
    given = request.GET.getlist("run")
    if not all(each.isdecimal() and len(each) <= 18 for each in given):
        raise Http404
    return [int(each) for each in given]
