"""The organizer's page of venues, where files are uploaded."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from competitions.contests.models import Competition, Venue
from competitions.contests.selectors import why_not_change_venues
from competitions.contests.venues import MAX_VENUES, upload_venue
from competitions.errors import Refused
from racecraft.pages.forms import VenueForm
from racecraft.pages.measures import figure
from racecraft.pages.views.common import managed_competition, render_in
from simulation.registry import get_discipline

_UNITS = {"m": " m", "deg": "°"}


@dataclass(frozen=True)
class Card:
    venue: Venue
    description: str
    facts: list[tuple[str, str]]


@dataclass(frozen=True)
class Group:
    is_hidden: bool
    cards: list[Card]
    why_fixed: str

    @property
    def has_room(self) -> bool:
        return not self.why_fixed and len(self.cards) < MAX_VENUES


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    refusal = ""
    if request.method == "POST":
        try:
            venue = _upload(request, competition)
        except Refused as error:
            refusal = str(error)
        else:
            place = str(venue).lower() if venue.is_hidden else "in practice"
            messages.success(request, f"{venue.name} is now {place}.")
            return redirect("control_venues", slug)
    groups = [_group(competition, is_hidden) for is_hidden in (True, False)]
    status = 422 if refusal else 200
    return render_in(request, competition, "venues", status, groups=groups, refusal=refusal)


def _upload(request: HttpRequest, competition: Competition) -> Venue:
    form = VenueForm(request.POST, request.FILES)
    if not form.is_valid():
        raise Refused(str(next(iter(form.errors.values()))[0]))
    file = form.cleaned_data["file"]
    return upload_venue(
        actor=request.user,
        competition=competition,
        is_hidden=form.cleaned_data["is_hidden"],
        index=form.cleaned_data["index"],
        filename=file.name,
        data=file.read(),
    )


def _group(competition: Competition, is_hidden: bool) -> Group:
    cards = []
    for venue in competition.venues.filter(is_hidden=is_hidden):
        facts = get_discipline(competition.discipline).venue_facts(venue.load())
        description = facts.pop("description", "")
        cards.append(Card(venue, description, [_fact(*fact) for fact in facts.items()]))
    return Group(is_hidden, cards, why_not_change_venues(competition, is_hidden=is_hidden))


def _fact(name: str, value: Any) -> tuple[str, str]:
    stem, _, ending = name.rpartition("_")
    label = (stem if ending in _UNITS else name).replace("_", " ").capitalize()
    return label, f"{figure(value, 1)}{_UNITS[ending]}" if ending in _UNITS else str(value)
