"""The organizer's page of venues."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from competitions.contests import venues
from competitions.contests.models import Competition, Stage, Venue
from competitions.contests.permissions import User
from competitions.contests.pictures import venue_facts
from competitions.errors import Refused
from racecraft.pages.forms import VenueForm, cleaned
from racecraft.pages.measures import figure
from racecraft.pages.views.common import managed_competition, render_in, require_safe_or_POST

_UNITS = {"m": " m", "s": " s", "deg": "°"}


@dataclass(frozen=True)
class Card:
    venue: Venue
    description: str
    facts: list[tuple[str, str]]
    players: list[Stage]
    why_fixed: str
    can_be_removed: bool


@dataclass(frozen=True)
class Group:
    is_hidden: bool
    cards: list[Card]
    why_fixed: str

    @property
    def has_room(self) -> bool:
        return not self.why_fixed and len(self.cards) < venues.MAX_VENUES


@require_safe_or_POST
@login_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    competition = managed_competition(request, slug)
    refusal = ""
    if request.method == "POST":
        try:
            messages.success(request, _change(request, competition))
            return redirect("control_venues", slug)
        except Refused as error:
            refusal = str(error)
    groups = [_group(request.user, competition, is_hidden) for is_hidden in (True, False)]
    groups.sort(key=lambda group: not group.cards)
    status = 422 if refusal else 200
    return render_in(request, competition, "venues", status, groups=groups, refusal=refusal)


def _change(request: HttpRequest, competition: Competition) -> str:
    """Gives the news."""
    data = cleaned(VenueForm(request.POST, request.FILES))
    place: dict[str, Any] = {"actor": request.user, "competition": competition}
    place |= {"is_hidden": data["is_hidden"], "index": data["index"]}
    match data["action"]:
        case "remove":
            venues.remove_venue(**place, name=data["name"])
            return f"{data['name']} is removed."
        case "generate":
            venue = venues.generate_venue(**place)
        case "built_in":
            venue = venues.choose_built_in_venue(**place, name=data["name"])
        case _ if file := data["file"]:
            venue = venues.upload_venue(**place, filename=file.name, data=file.read())
        case _:
            raise Refused("Choose a file.")
    kind = "hidden" if venue.is_hidden else "practice"
    return f"{venue.name} is now {kind} {competition.venue_noun} {venue.index + 1}."


def _group(user: User, competition: Competition, is_hidden: bool) -> Group:
    stages, cards = list(competition.stages.all()), []
    for venue in competition.venues.filter(is_hidden=is_hidden).defer("document"):
        players = venues.players_of(venue, stages)
        facts = venue_facts(user, venue, players)
        cards.append(
            Card(
                venue,
                description=facts.pop("description", ""),
                facts=[_fact(*fact) for fact in facts.items()],
                players=players,
                why_fixed=venues.why_not_replace(venue, stages),
                can_be_removed=not venues.why_not_remove(venue, stages),
            )
        )
    return Group(is_hidden, cards, venues.why_not_add(competition, is_hidden=is_hidden))


def _fact(name: str, value: Any) -> tuple[str, str]:
    stem, _, ending = name.rpartition("_")
    label = (stem if ending in _UNITS else name).replace("_", " ").capitalize()
    return label, f"{figure(value, 1)}{_UNITS[ending]}" if ending in _UNITS else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return figure(value, 2) if isinstance(value, float) else str(value)
