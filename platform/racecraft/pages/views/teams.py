"""The list of entrants, and an entrant's own team."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from competitions.contests.models import Competition
from competitions.contests.permissions import visible_entrants
from competitions.contests.selectors import entrant_of
from competitions.errors import Refused
from competitions.teams import selectors, services
from racecraft.accounts.views.common import absolute_url
from racecraft.pages.people_forms import AliasForm, GuestForm
from racecraft.pages.views.common import (
    competition_at,
    paged,
    render_in,
    reporting_refusal,
    require_safe_or_POST,
)

_ANSWERS = {
    "accept": services.accept_team_invitation,
    "decline": services.decline_team_invitation,
    "revoke": services.revoke_team_invitation,
}


@require_safe
def entrants(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(request, slug)
    page = paged(request, visible_entrants(request.user, competition))
    return render_in(request, competition, "entrants", entrants=page)


@never_cache
@require_safe_or_POST
@login_required
def my_team(request: HttpRequest, slug: str) -> HttpResponse:
    user, competition = request.user, competition_at(request, slug)
    team, action = entrant_of(user, competition), request.POST.get("action")
    alias = AliasForm(request.POST if action == "name" else None, initial={"name": team or ""})
    guest = GuestForm(request.POST if action == "invite" else None)
    new_link = ""
    if alias.is_valid():
        with alias.showing_refusal():
            if team:
                services.rename_team(actor=user, entrant=team, **alias.cleaned_data)
            else:
                services.create_team(actor=user, competition=competition, **alias.cleaned_data)
            return redirect("my_team", slug)
    elif guest.is_valid():
        with guest.showing_refusal():
            sent = services.invite_to_team(
                actor=user, competition=competition, **guest.cleaned_data
            )
            messages.success(request, f"{sent.user} can now accept, under My team.")
            return redirect("my_team", slug)
    elif action and not (alias.is_bound or guest.is_bound):
        with reporting_refusal(request):
            new_link = _act(request, competition, action)
        if not new_link:  # a redirect would have to store it
            return redirect("my_team", slug)
    about_team = team and {
        "members": selectors.members_of(user, team),
        "places_held": team.participants.filter(user=None).count(),
        "is_full": team.participants.count() >= competition.max_team_size,
        "sent": selectors.invitations_from(user, team),
        "fixed": selectors.why_members_are_fixed(team),
        "cannot_leave": selectors.why_not_leave(team),
        "leaving_binds": selectors.does_leaving_bind(team),
    }
    return render_in(
        request,
        competition,
        "teams/my_team",
        max(alias.status, guest.status),
        team=team,
        alias=alias,
        guest=guest,
        new_link=new_link,
        received=selectors.invitations_to(user, competition),
        locked=selectors.why_locked(competition),
        **about_team or {},
    )


def _act(request: HttpRequest, competition: Competition, action: str) -> str:
    """Gives the link, if that is what was asked for."""
    user = request.user
    if action == "link":
        secret = services.make_team_link(actor=user, competition=competition)
        return absolute_url(request, reverse("team_link", args=[secret]))
    if action == "leave":
        services.leave_team(actor=user, competition=competition)
    elif answer := _ANSWERS.get(action):
        pk = request.POST.get("invitation", "")
        invitation = pk.isdecimal() and selectors.team_invitation(user, competition, int(pk[:20]))
        if not invitation:
            raise Refused(services.GONE)
        answer(actor=user, invitation=invitation)
    return ""
