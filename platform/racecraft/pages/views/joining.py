"""Where links lead. Opening one changes nothing: mail programs open links by themselves."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from competitions.contests.models import Competition
from competitions.contests.selectors import entrant_of
from competitions.errors import Refused
from competitions.teams import invitations, selectors, services
from competitions.teams.details import MAX_PEOPLE
from racecraft.accounts.admission import admit


@never_cache
def personal_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = invitations.personal_link(secret)
    if not link:
        return _spent(request)
    person = link.participant
    if not request.user.is_authenticated:
        mailed_to = person.email if link.is_mailed else ""
        admit(request, secret=secret, organizer=link.issued_by, mailed_to=mailed_to)

    def accept() -> None:
        invitations.accept_personal_link(actor=request.user, secret=secret)

    return _confirm(request, person.competition, accept, person=person)


@never_cache
def join_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = invitations.join_link(secret)
    if not link:
        return _spent(request)
    if not request.user.is_authenticated:
        admit(request, secret=secret, places=MAX_PEOPLE, organizer=link.issued_by)

    def accept() -> None:
        invitations.accept_join_link(actor=request.user, secret=secret)

    return _confirm(request, link.competition, accept)


@never_cache
@login_required
def team_link(request: HttpRequest, secret: str) -> HttpResponse:
    """It creates no account, or any entrant could open a closed site to others."""
    invitation = selectors.team_invitation_at(request.user, secret)
    if not invitation:
        return _spent(request, is_team_link=True)
    competition = invitation.entrant.competition
    team = entrant_of(request.user, competition)

    def accept() -> None:
        services.accept_team_invitation(actor=request.user, invitation=invitation)

    return _confirm(request, competition, accept, invitation=invitation, team=team)


def _confirm(
    request: HttpRequest, competition: Competition, accept: Callable[[], None], **context: object
) -> HttpResponse:
    refusal = ""
    if request.method == "POST" and request.user.is_authenticated:
        try:
            accept()
        except Refused as error:
            refusal = str(error)
        else:
            team = entrant_of(request.user, competition)
            messages.success(
                request, f"You are in. Your team is {team}." if team else "You are in."
            )
            return redirect(competition)
    context |= {"joining": competition, "refusal": refusal}
    return render(request, "pages/teams/join.html", context, status=422 if refusal else 200)


def _spent(request: HttpRequest, **context: object) -> HttpResponse:
    return render(request, "pages/teams/spent_link.html", context, status=404)
