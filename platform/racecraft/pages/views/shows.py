"""A show's screen, and the page from which its organizer runs it."""

from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition
from competitions.contests.permissions import User
from competitions.errors import Refused
from competitions.matches.selectors import describe
from competitions.shows import selectors, services
from competitions.shows.models import SPEEDS, Show
from racecraft.pages.views.common import (
    found,
    managed_competition,
    paged,
    render_in,
    require_safe_or_POST,
)

MATCHES_SHOWN = 30
_ID = forms.IntegerField(min_value=0, max_value=2**63 - 1)


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    show = found(selectors.show_for(request.user, code))
    address = _address(request, show)
    return render(
        request, "shows/screen.html", {"competition": show.competition, "address": address}
    )


@require_safe_or_POST
@login_required
def control(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    if request.method == "POST":
        return _take_step(request, competition) or redirect("control_show", slug)
    show = selectors.open_show(competition)
    latest = show or selectors.latest_show(competition)
    stages = [stage for stage in competition.stages.all() if not stage.is_continuous]
    return render_in(
        request,
        competition,
        "shows/control",
        show=show,
        latest=latest,
        address=latest and _address(request, latest),
        scene=show and selectors.scene_of(show),
        seconds=show and selectors.race_seconds(show),
        queue=selectors.queue_for(request.user, show) if show else [],
        speeds=[f"{speed:g}" for speed in SPEEDS],
        stages=[(stage, selectors.has_ghost_races(stage)) for stage in stages],
    )


@require_safe
@login_required
def choose(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    matches, stage = selectors.showable_matches(competition), None
    if key := request.GET.get("stage"):
        stage = get_object_or_404(competition.stages, key=key)
        matches = matches.filter(stage=stage)
    ids = (matches if stage and not stage.is_continuous else matches.reverse()).values_list("pk")
    page = paged(request, ids, MATCHES_SHOWN)
    listed = [pk for (pk,) in page]
    seen = {view.pk: view for view in describe(request.user, matches.filter(pk__in=listed))}
    rows = [(pk, seen.get(pk)) for pk in listed]
    return render_in(request, competition, "shows/choose", page=page, rows=rows, stage=stage)


def _address(request: HttpRequest, show: Show) -> str:
    """For people to type. The projector may be on the server itself, but their phones are not."""
    return (urlsplit(settings.PUBLIC_URL).netloc or request.get_host()) + show.get_absolute_url()


def _take_step(request: HttpRequest, competition: Competition) -> HttpResponse | None:
    """Gives a page only to ask for a confirmation."""
    sent = request.POST
    question = ""
    try:
        if sent.get("action") == "end" and "confirm" not in sent:
            question = "end"
        else:
            _act(request.user, competition, sent)
    except services.ReleaseUnconfirmed:
        question = "release"
    except Refused as refusal:
        messages.error(request, str(refusal))
    except forms.ValidationError:
        messages.error(request, "That was not understood. Try again from this page.")
    if not question:
        return None
    again = [(name, value) for name, values in sent.lists() for value in values]
    again = [field for field in again if field[0] != "csrfmiddlewaretoken"]
    return render_in(request, competition, "shows/confirm", question=question, again=again)


def _act(actor: User, competition: Competition, sent: QueryDict) -> None:
    who = {"actor": actor, "competition": competition}
    confirm = "confirm" in sent

    def number(name: str) -> int:
        return _ID.clean(sent.get(name))

    match sent.get("action"):
        case "matches":
            ids = [_ID.clean(each) for each in sent.getlist("matches")]
            services.queue_matches(**who, match_ids=ids, confirm=confirm)
        case "stage":
            stage = get_object_or_404(competition.stages, pk=number("stage"))
            place = number("ghost_place") if "ghost_place" in sent else None
            services.queue_stage(actor=actor, stage=stage, ghost_place=place, confirm=confirm)
        case "move":
            services.move_item(**who, item_id=number("item"), position=number("position"))
        case "remove":
            services.remove_item(**who, item_id=number("item"))
        case "start":
            services.start(**who, confirm=confirm)
        case "pause":
            services.pause(**who)
        case "resume":
            services.resume(**who)
        case "skip":
            services.skip(**who, cue=number("cue"))
        case "speed":
            services.set_speed(**who, speed=forms.FloatField().clean(sent.get("speed")))
        case "end":
            services.end(**who)
        case _:
            raise Http404
